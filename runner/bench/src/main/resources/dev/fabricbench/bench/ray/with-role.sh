#!/bin/sh
# Runs a command with the credentials of this node's instance role, fetched through IMDSv2.
# Usage: with-role.sh ENDPOINT COMMAND...
# Secrets go through pipes and the environment only: printf is built in, and jq's errors could quote its input.
endpoint=${1%/}
shift

fail() {
    echo "with-role.sh: $*" >&2
    exit 1
}

ask() { curl --disable --silent --show-error --fail --noproxy '*' --max-time 10 "$@"; }

role_data() {
    printf 'X-aws-ec2-metadata-token: %s\n' "$imds_token" |
        ask --header @- --url "$endpoint/latest/meta-data/iam/security-credentials/$1"
}

field() { printf %s "$imds_answer" | jq --exit-status --raw-output ".$1" 2>/dev/null; }

for program in curl jq; do
    command -v $program >/dev/null || fail "the program '$program' is missing; install it"
done
imds_token=$(ask --request PUT --header 'X-aws-ec2-metadata-token-ttl-seconds: 60' --url "$endpoint/latest/api/token") ||
    fail "$endpoint gave no IMDSv2 token"
imds_role=$(role_data "") || fail "this node has no instance role"
imds_answer=$(role_data "$imds_role") || fail "$endpoint gave no credentials for the instance role"

if ! { AWS_ACCESS_KEY_ID=$(field AccessKeyId) && AWS_SECRET_ACCESS_KEY=$(field SecretAccessKey) &&
    AWS_SESSION_TOKEN=$(field Token) && FABRICBENCH_CREDENTIALS_EXPIRE=$(field Expiration); }; then
    fail "the answer of $endpoint holds no credentials"
fi
export AWS_ACCESS_KEY_ID AWS_SECRET_ACCESS_KEY AWS_SESSION_TOKEN FABRICBENCH_CREDENTIALS_EXPIRE
exec "$@"
