name: Set up fabricbench
description: Builds runner.jar, installs Pulumi, and signs in to each cloud that the job's variables name.

runs:
  using: composite
  steps:
    - uses: actions/setup-java@v5
      with:
        distribution: temurin
        java-version: 21
        cache: maven
    - uses: pulumi/actions@v6 # Without a command, it only installs the CLI.
    - run: mvn --batch-mode --quiet --projects runner/cli --also-make -DskipTests package
      shell: bash

    # Last, since sign-ins expire.
    - if: env.AWS_ROLE != ''
      uses: aws-actions/configure-aws-credentials@v6
      with:
        role-to-assume: ${{ env.AWS_ROLE }}
        aws-region: ${{ env.AWS_SIGN_IN_REGION }}
    # For a backend in Azure's storage. Pulumi's provider signs in by itself, with ARM_USE_OIDC.
    - if: env.ARM_CLIENT_ID != ''
      uses: azure/login@v3
      with:
        client-id: ${{ env.ARM_CLIENT_ID }}
        tenant-id: ${{ env.ARM_TENANT_ID }}
        subscription-id: ${{ env.ARM_SUBSCRIPTION_ID }}
