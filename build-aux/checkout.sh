# shellcheck shell=bash
# Sourced by the scripts that work inside the checkout: they build in _build and install in _install.

top=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")

# install_packages PURPOSE...: whatever debian-packages.txt lists for them and is missing
install_packages() {
  local purpose packages package missing=() as_root=()
  while read -r purpose packages; do
    [[ " $* " == *" $purpose "* ]] || continue
    for package in $packages; do
      dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed ||
        missing+=("$package")
    done
  done <"$top/build-aux/debian-packages.txt"
  ((${#missing[@]})) || return 0

  if ! command -v apt-get >/dev/null; then
    echo "This is not Debian. Going on, assuming that you have the equivalents of: ${missing[*]}" >&2
    return 0
  fi
  echo "Installing ${missing[*]}"
  ((EUID == 0)) || as_root=(sudo)
  if ! "${as_root[@]}" apt-get -qq update || ! "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get -qq install --no-install-recommends "${missing[@]}" >/dev/null; then
    echo "That failed. As root, run: apt-get install ${missing[*]}" >&2
    return 1
  fi
}

# logged LOG COMMAND...: shows the output only if the command fails
logged() {
  "${@:2}" >"$1" 2>&1 && return
  tail -n 40 "$1" >&2
  echo "'${*:2}' failed; all its output is in $1" >&2
  return 1
}

# build_and_install FOLDER PREFIX [CONFIGURE-ARGUMENT]...
build_and_install() (
  echo "Building in $1 and installing in $2 (some minutes the first time)"
  mkdir -p "$1"
  cd "$1" || exit
  [[ -x $top/configure ]] || logged autoreconf.log autoreconf -i "$top"
  # Again if the arguments have changed, or the packages and with them what configure would find.
  settings="$* $(dpkg-query -W 2>/dev/null | cksum)"
  if [[ ! -f Makefile || $(cat configured 2>/dev/null) != "$settings" ]]; then
    logged configure.log "$top/configure" --prefix="$2" "${@:3}"
    echo "$settings" >configured
  fi
  logged make.log make -j"$(nproc)"
  logged install.log make install
)
