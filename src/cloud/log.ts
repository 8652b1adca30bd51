/** What the alarms count. */
export type Metric = 'Rejections' | 'SourceGaps' | 'RequestsWithoutBundle' | 'CheckpointProblems' | 'CheckpointRuns';

export const METRIC_NAMESPACE = 'CorepEvidence';

/** Records one event. Its fields never hold a fact's value or a token. */
export type Log = (event: string, fields: object, counts?: Partial<Record<Metric, number>>) => void;

/** One JSON line an event. Counts are in CloudWatch's embedded metric format, which needs no right and no call. */
export function jsonLog(deployment: string, write: (line: string) => void): Log {
  return (event, fields, counts) => {
    const metrics = counts && {
      ...counts,
      _aws: {
        Timestamp: Date.now(),
        CloudWatchMetrics: [
          {
            Namespace: METRIC_NAMESPACE,
            Dimensions: [['deployment']],
            Metrics: Object.keys(counts).map((Name) => ({ Name, Unit: 'Count' })),
          },
        ],
      },
    };
    write(`${JSON.stringify({ event, deployment, ...fields, ...metrics })}\n`);
  };
}
