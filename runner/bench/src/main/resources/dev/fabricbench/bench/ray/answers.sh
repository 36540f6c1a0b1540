#!/bin/sh
# Runs PDS-H with --validate-if-present DIR turned into --validate-directory DIR, or left out if DIR lacks the answer
# to the first query. The tool would fail that query only once Ray is up. Usage: answers.sh FILE COMMAND...
file=$1
shift

# The keys travel by pipe. Any answer but 200 counts as absent: S3 says 403 to those who may not list the bucket.
is_on_s3() {
    place=${1#s3://} region=${AWS_REGION:-${AWS_DEFAULT_REGION:-us-east-1}}
    url=${AWS_ENDPOINT_URL:-https://s3.$region.amazonaws.com}
    # S3 wants the hash of the empty body in a header, which older curls do not add.
    printf '%s\n' "user = \"$AWS_ACCESS_KEY_ID:$AWS_SECRET_ACCESS_KEY\"" \
        "header = \"x-amz-content-sha256: $(sha256sum </dev/null | cut -d ' ' -f 1)\"" \
        "${AWS_SESSION_TOKEN:+header = \"x-amz-security-token: $AWS_SESSION_TOKEN\"}" |
        curl --disable --config - --silent --fail --head --globoff --max-time 20 --aws-sigv4 "aws:amz:$region:s3" \
            --write-out '%{http_code}' --output /dev/null --url "${url%/}/$place" 2>/dev/null | grep -qx 200
}

exists() {
    case $1 in
        s3://*) is_on_s3 "$1" ;;
        *) [ -e "$1" ] ;;
    esac
}

previous=
for word; do
    shift
    if [ "$previous" != --validate-if-present ]; then
        [ "$word" = --validate-if-present ] || set -- "$@" "$word"
    elif exists "${word%/}/$file"; then
        set -- "$@" --validate-directory "$word"
    else
        echo "Found no ${word%/}/$file, so the queries' answers are not checked."
    fi
    previous=$word
done
exec "$@"
