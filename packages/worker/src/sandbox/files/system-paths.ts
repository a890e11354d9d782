// The system's programs and libraries, and the settings that they cannot work without.
import { globSync } from "node:fs";

const PARTS = "{bin,sbin,lib,lib32,lib64,libx32,libexec,include,share}";

/** /etc also holds passwords and the tokens of package registries, so its files are named one by one. */
const SETTINGS = [
  "alternatives,ld.so.*,ld-musl-*,os-release,*-release,debian_version,shells,static",
  "passwd,group,nsswitch.conf,hosts,host.conf,resolv.conf,gai.conf,services,protocols",
  "localtime,timezone,locale.*,terminfo,fonts,mime.types,magic,xml,sgml,texmf,ImageMagick*",
  "ca-certificates,crypto-policies,ssl/certs,ssl/cert.pem,ssl/openssl.cnf,ssl/ca-bundle.pem",
  "pki/ca-trust,pki/java,pki/tls/certs,pki/tls/cert.pem,pki/tls/openssl.cnf",
  "java*,maven/m2.conf,maven/logging,python3*,perl,php,php.d,php.ini,R,mono,dotnet,chromium.d",
].join(",");

const LINUX = [
  `/${PARTS}`,
  `/usr/${PARTS}`,
  `/usr/local/${PARTS}`,
  "/usr/*-{linux,w64}-*",
  `/etc/{${SETTINGS}}`,
  "/var/{cache/fontconfig,lib/ca-certificates,lib/gems,lib/ghc,lib/texmf}",
  "/{nix,gnu}/store",
  "/sys",
];

const MACOS = [
  "/{bin,sbin}",
  `/usr/${PARTS}`,
  "/System/{Library,Cryptexes,iOSSupport,Volumes/Preboot}",
  "/Library/{Apple,Developer,Fonts,Frameworks,Java,Perl,Python,Ruby}",
  "/Library/Preferences/com.apple.dt.Xcode.plist",
  "/Applications/Xcode*.app",
  `/{usr/local,opt/homebrew,opt/local}/${PARTS}`,
  "/{usr/local,opt/homebrew}/{Cellar,opt,Frameworks,etc/ca-certificates,etc/openssl*/cert.pem,etc/openssl*/openssl.cnf}",
  `/etc/{${SETTINGS}}`,
  "/var/{select,db/timezone,db/dyld,db/xcode_select_link}",
  "/nix/store",
];

let found: string[] | undefined;

export function systemPaths(): string[] {
  found ??= globSync(process.platform === "darwin" ? MACOS : LINUX);
  return found;
}
