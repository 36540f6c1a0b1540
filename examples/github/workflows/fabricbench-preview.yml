# Shows on a pull request what the stack would deploy. docs/reference/pipelines.md lists the variables to set.
name: Preview the cluster

on:
  pull_request:

permissions:
  contents: read
  id-token: write

concurrency:
  group: fabricbench-preview-${{ github.ref }}
  cancel-in-progress: true

# This runs the pull request's code, so it signs in as identities that can only read.
env:
  STACK: ${{ vars.FABRICBENCH_STACK }}
  PULUMI_BACKEND_URL: ${{ vars.PULUMI_BACKEND_URL }}
  PULUMI_CONFIG_PASSPHRASE: ${{ secrets.PULUMI_CONFIG_PASSPHRASE }}
  PULUMI_ACCESS_TOKEN: ${{ secrets.PULUMI_PREVIEW_ACCESS_TOKEN }}
  AWS_ROLE: ${{ vars.AWS_PREVIEW_ROLE }}
  AWS_SIGN_IN_REGION: ${{ vars.AWS_REGION }}
  ARM_USE_OIDC: "true"
  ARM_CLIENT_ID: ${{ vars.AZURE_PREVIEW_CLIENT_ID }}
  ARM_TENANT_ID: ${{ vars.AZURE_TENANT_ID }}
  ARM_SUBSCRIPTION_ID: ${{ vars.AZURE_SUBSCRIPTION_ID }}

jobs:
  preview:
    # A fork's pull request gets no secrets and no sign-in.
    if: github.event.pull_request.head.repo.full_name == github.repository
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: ./.github/actions/fabricbench
      - name: Check the playbooks
        run: java -jar runner.jar --syntax-check playbooks/*.yaml
      - name: Preview the stack
        run: java -jar runner.jar ci preview --stack "$STACK"
