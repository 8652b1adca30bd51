import { Duration, Stack } from 'aws-cdk-lib';
import { Alarm, type AlarmProps, ComparisonOperator, Metric, TreatMissingData } from 'aws-cdk-lib/aws-cloudwatch';
import { SnsAction } from 'aws-cdk-lib/aws-cloudwatch-actions';
import { PolicyStatement, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import { Topic } from 'aws-cdk-lib/aws-sns';
import { EmailSubscription } from 'aws-cdk-lib/aws-sns-subscriptions';
import { Construct } from 'constructs';
import { METRIC_NAMESPACE, type Metric as MetricName } from '../src/cloud/log.js';
import type { Deployment } from './deployment.js';

/** The deployment's alarms, and the topic that they all notify. */
export class Alarms extends Construct {
  readonly topic: Topic;
  private readonly deploymentName: string;

  constructor(scope: Construct, deployment: Deployment) {
    super(scope, 'alarms');
    this.deploymentName = deployment.name;
    this.topic = new Topic(this, 'topic', { enforceSSL: true });
    // Requiring TLS replaces the topic's default policy, which is what lets CloudWatch publish.
    this.topic.addToResourcePolicy(
      new PolicyStatement({
        principals: [new ServicePrincipal('cloudwatch.amazonaws.com')],
        actions: ['sns:Publish'],
        resources: [this.topic.topicArn],
        conditions: { StringEquals: { 'aws:SourceAccount': Stack.of(this).account } },
      }),
    );
    for (const email of deployment.alarm_emails ?? []) this.topic.addSubscription(new EmailSubscription(email));
  }

  /** A count from the functions' logs. */
  counted(metricName: MetricName): Metric {
    const dimensionsMap = { deployment: this.deploymentName };
    return new Metric({ namespace: METRIC_NAMESPACE, metricName, dimensionsMap, statistic: 'Sum' });
  }

  whenAny(name: string, metric: Metric, alarmDescription: string): void {
    this.add(name, {
      metric,
      alarmDescription,
      evaluationPeriods: 1,
      comparisonOperator: ComparisonOperator.GREATER_THAN_OR_EQUAL_TO_THRESHOLD,
      treatMissingData: TreatMissingData.NOT_BREACHING,
    });
  }

  whenNoneFor(hours: number, name: string, metric: Metric, alarmDescription: string): void {
    this.add(name, {
      metric: metric.with({ period: Duration.hours(1) }),
      alarmDescription,
      evaluationPeriods: hours,
      comparisonOperator: ComparisonOperator.LESS_THAN_THRESHOLD,
      treatMissingData: TreatMissingData.BREACHING,
    });
  }

  private add(name: string, props: Omit<AlarmProps, 'threshold'>): void {
    const alarm = new Alarm(this, name, { ...props, threshold: 1, alarmName: `${this.deploymentName}-${name}` });
    alarm.addAlarmAction(new SnsAction(this.topic));
  }
}
