# Deploys a cluster, measures it and destroys it. docs/reference/pipelines.md lists the variables to set.
name: Measure the fabric

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:
    inputs:
      stack:
        description: The stack, if not FABRICBENCH_STACK
        type: string
      playbook:
        description: A playbook's name or file
        type: string
        default: acceptance

permissions:
  contents: read
  id-token: write

# Spans both jobs, so the next run on this stack starts after this one's destroy.
concurrency:
  group: fabricbench-${{ inputs.stack || vars.FABRICBENCH_STACK }}
  cancel-in-progress: false

env:
  STACK: ${{ inputs.stack || vars.FABRICBENCH_STACK }}
  PLAYBOOK: ${{ inputs.playbook || 'acceptance' }}
  ADDRESS_SERVICE: ${{ vars.FABRICBENCH_ADDRESS_SERVICE || 'https://checkip.amazonaws.com' }}
  PULUMI_BACKEND_URL: ${{ vars.PULUMI_BACKEND_URL }}
  PULUMI_CONFIG_PASSPHRASE: ${{ secrets.PULUMI_CONFIG_PASSPHRASE }}
  PULUMI_ACCESS_TOKEN: ${{ secrets.PULUMI_ACCESS_TOKEN }}
  AWS_ROLE: ${{ vars.AWS_ROLE }}
  AWS_SIGN_IN_REGION: ${{ vars.AWS_REGION }}
  ARM_USE_OIDC: "true"
  ARM_CLIENT_ID: ${{ vars.AZURE_CLIENT_ID }}
  ARM_TENANT_ID: ${{ vars.AZURE_TENANT_ID }}
  ARM_SUBSCRIPTION_ID: ${{ vars.AZURE_SUBSCRIPTION_ID }}

jobs:
  measure:
    runs-on: ubuntu-24.04
    timeout-minutes: 180 # Keep it under the stack's ttl.
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: ./.github/actions/fabricbench
      - name: Claim the stack, with a new key and SSH for this job only
        run: java -jar runner.jar ci prepare --stack "$STACK" --address-from "$ADDRESS_SERVICE"
      - name: Deploy and measure
        id: run
        # With exec, a cancellation's signal reaches the runner and not just the shell.
        run: exec java -jar runner.jar "$PLAYBOOK" --stack "$STACK" --up --results results/run

      - name: Fetch the baseline
        id: baseline
        if: always() && steps.run.outcome != 'skipped'
        uses: actions/cache/restore@v5
        with:
          path: baseline
          key: baseline:${{ env.STACK }}:${{ env.PLAYBOOK }}:${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: "baseline:${{ env.STACK }}:${{ env.PLAYBOOK }}:"
      - name: Summarise, and compare with the baseline
        if: always() && steps.run.outcome != 'skipped'
        run: java -jar runner.jar ci report results/run --baseline baseline
      - name: Keep the baseline and the history
        if: always() && steps.baseline.outcome == 'success'
        uses: actions/cache/save@v5
        with:
          path: baseline
          key: ${{ steps.baseline.outputs.cache-primary-key }}
      - name: Keep the results
        if: always()
        uses: actions/upload-artifact@v7
        with:
          name: results-${{ github.run_attempt }}
          path: results/run
          if-no-files-found: ignore

  # A job of its own: a cancelled step gets 10 seconds, and the first job's sign-in may have expired.
  destroy:
    needs: measure
    if: always()
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: ./.github/actions/fabricbench
      - name: Destroy what this run deployed
        run: java -jar runner.jar ci destroy --stack "$STACK"
