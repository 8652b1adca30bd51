# A deployment that locks nothing and that `cdk destroy` removes, bundles included. Put in your account and region.
name: corep-trial
stage: trial
account: "000000000000"
region: eu-central-1
