# Deploys a cluster, measures it and destroys it. docs/reference/pipelines.md lists the variables to set.
fabricbench:
  extends: .fabricbench-aws # or .fabricbench-azure
  resource_group: $STACK
  script:
    - java -jar runner.jar ci prepare --stack "$STACK" --address-from https://checkip.amazonaws.com
    - java -jar runner.jar acceptance --stack "$STACK" --up --destroy --results results/run || failed=$?
    - java -jar runner.jar ci report results/run --baseline baseline || failed=${failed:-$?}; exit ${failed:-0}
  after_script: ['java -jar runner.jar ci destroy --stack "$STACK"']
  cache: {key: baseline-$STACK, paths: [baseline], when: always}
  artifacts: {when: always, paths: [results/run], reports: {junit: results/run/junit.xml}}

.fabricbench:
  image: pulumi/pulumi-java
  rules:
    - if: $CI_PIPELINE_SOURCE == "schedule" || $CI_PIPELINE_SOURCE == "web"
  # The sign-in lasts this long, and the last half hour is kept for after_script.
  timeout: 3h
  variables:
    RUNNER_SCRIPT_TIMEOUT: 150m
    RUNNER_AFTER_SCRIPT_TIMEOUT: 25m
    # In the checkout, where after_script finds it too.
    TOKEN_FILE: $CI_PROJECT_DIR/target/id-token
  before_script:
    - mvn --batch-mode --quiet --projects runner/cli --also-make -DskipTests package
    - mkdir -p target && printf %s "${AWS_OIDC_TOKEN:-$ARM_OIDC_TOKEN}" > "$TOKEN_FILE"

.fabricbench-aws:
  extends: .fabricbench
  id_tokens:
    AWS_OIDC_TOKEN: {aud: sts.amazonaws.com}
  variables:
    AWS_WEB_IDENTITY_TOKEN_FILE: $TOKEN_FILE

.fabricbench-azure:
  extends: .fabricbench
  id_tokens:
    ARM_OIDC_TOKEN: {aud: "api://AzureADTokenExchange"}
  variables:
    ARM_USE_OIDC: "true"
    # The provider uses ARM_OIDC_TOKEN, but stops unless these two are set as well.
    ARM_OIDC_REQUEST_TOKEN: unused
    ARM_OIDC_REQUEST_URL: https://unused.invalid
    ARM_CLIENT_ID: $AZURE_CLIENT_ID
    ARM_TENANT_ID: $AZURE_TENANT_ID
    ARM_SUBSCRIPTION_ID: $AZURE_SUBSCRIPTION_ID
    AZURE_FEDERATED_TOKEN_FILE: $TOKEN_FILE # for a backend in Azure's storage
