#!/bin/sh
# Fills a folder with stand-ins for every download, and prints the fingerprint of their signer. Usage: site.sh FOLDER
set -eu
sources=$(cd "${0%/*}" && pwd)
cd "$1"
echo keyring >cuda-keyring.deb
cp "$sources/miniforge.sh" .
tar -czf imb.tar.gz -C "$sources" imb

git init --quiet rapidsmpf
printf '#!/bin/sh\ntouch built\n' >rapidsmpf/build.sh
chmod +x rapidsmpf/build.sh
git -C rapidsmpf add .
git -C rapidsmpf -c user.name=test -c user.email=test@example.invalid commit --quiet --message "Add the build"

install -D "$sources/efa_installer.sh" aws-efa-installer/efa_installer.sh
tar -czf aws-efa-installer-1.50.0.tar.gz aws-efa-installer
GNUPGHOME=$(mktemp -d)
export GNUPGHOME
trap 'gpgconf --kill gpg-agent; rm -rf "$GNUPGHOME"' EXIT
gpg --batch --quiet --passphrase '' --quick-generate-key "Stand-in installer" ed25519 sign
gpg --armor --export >aws-efa-installer.key
gpg --batch --detach-sign aws-efa-installer-1.50.0.tar.gz
gpg --with-colons --fingerprint | sed -n 's/^fpr:*\([0-9A-F]*\):/\1/p'
