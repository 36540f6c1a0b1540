#!/bin/sh
# Runs a driver with --output set to a new file, since it appends, and prints that file after it.
# Credentials are taken out of both before they leave the node. Usage: driver.sh COMMAND...

# Prints a sed script, which travels by pipe since it holds secrets. S3's errors quote the request they refuse,
# and a worker's traceback brings that here from any node, so those are known by their place and not their value.
secrets() {
    printf '%s\n' "$AWS_ACCESS_KEY_ID" "$AWS_SECRET_ACCESS_KEY" "$AWS_SESSION_TOKEN" "$RAY_AUTH_TOKEN" |
        sed -n 's/[^[:alnum:]]/./g; s/^.\{12,\}$/s|&|[hidden]|g/p'
    printf '%s\n' 's/(<(Token-[0-9]+|AWSAccessKeyId|CanonicalRequestBytes)>)[^<"]*/\1[hidden]/g' \
        's/(x-amz-security-token[:=] ?)[-[:alnum:]+\/=%]+/\1[hidden]/gI'
}

folder=$(mktemp -d) || exit
trap 'rm -rf "$folder"' EXIT
trap 'exit 143' TERM
: >"$folder/records"
{
    "$@" --output "$folder/records" 2>&1
    echo $? >"$folder/status"
    echo
    cat "$folder/records"
} | { secrets | LC_ALL=C sed --unbuffered -E -f /dev/fd/4 4<&0 <&3; } 3<&0
exit "$(cat "$folder/status")"
