#!/bin/sh
# Powers this instance off once the time in one of its tags has passed, or if its stack has not confirmed it in time.
# Usage: end-at-deadline.sh METADATA_URL DEADLINE_TAG CONFIRMED_TAG GRACE_SECONDS MEMORY_FILE
set -eu
service=$1 tag=$2 confirmed=$3 grace=$4 memory=$5

ask() { curl --silent --show-error --max-time 10 --noproxy '*' "$@"; }

token=$(ask --fail --request PUT --header 'X-aws-ec2-metadata-token-ttl-seconds: 60' "$service/latest/api/token")
read_tag() {
    name=$1
    shift
    echo "X-aws-ec2-metadata-token: $token" | ask --header @- "$@" "$service/latest/meta-data/tags/instance/$name"
}

# This comes first: that one tag can be read shows that the other is really missing.
expires=$(read_tag "$tag" --fail)

# A confirmation is remembered, so that a tag which is removed later cannot end a node that is in use.
if [ ! -e "$memory" ]; then
    case $(read_tag "$confirmed" --output /dev/null --write-out '%{http_code}') in
        200) touch "$memory" ;;
        404)
            # A cluster that has grown takes longer to launch, and says so.
            if stated=$(read_tag "$confirmed-within" --fail 2>/dev/null); then grace=$stated; fi
            if [ "$(cut -d . -f 1 /proc/uptime)" -ge "$grace" ]; then
                echo "The deployment that launched this node never finished."
                systemctl poweroff
            fi
            ;;
    esac
fi

# Only a time can end the node: date would take an empty answer for last midnight.
case $expires in
    ????-??-??T??:??:??Z) deadline=$(date -d "$expires" +%s) ;;
    *) exit 0 ;;
esac
if [ "$(date +%s)" -ge "$deadline" ]; then
    echo "The deadline, $expires, has passed."
    systemctl poweroff
fi
