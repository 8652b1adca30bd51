# An example, which `npm run synth` uses. Copy it and replace every value.
# schemas/deployment.schema.json explains the keys.
name: corep-evidence
stage: production
account: "111122223333"
region: eu-central-1

# With `compliance`, nobody can delete a bundle or shorten its lock until the days are over.
retention:
  mode: governance
  days: 3653

allowed_buckets: [example-bank-taxonomies]
# If an allowed bucket is encrypted with a KMS key:
allowed_keys: [arn:aws:kms:eu-central-1:444455556666:key/example]
alarm_emails: [regulatory-reporting@bank.example]
tokens_secret: corep-evidence/servers
# If the timestamp authority or the identity provider has a certificate from the bank's own CA:
# ca_file: bank-ca.pem
vpc:
  subnet_ids: [subnet-0123456789abcdef0, subnet-0123456789abcdef1]
  security_group_ids: [sg-0123456789abcdef0]

# As in corep-evidence.yaml.
settings:
  timestamp_url: https://timestamp.bank.example
  marquez:
    url: https://marquez.bank.example
  openmetadata:
    url: https://openmetadata.bank.example
  access:
    issuer: https://login.bank.example/realms/staff
    audience: corep-evidence
    client_id: corep-evidence-portal
    grants:
      - group: regulatory-reporting
        entities: ["*"]
        expires: never
