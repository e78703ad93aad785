"""Where the web door listens, by which names it may be reached, and how it is encrypted."""

import ipaddress
import socket
import ssl
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from urllib.parse import urlsplit

import psutil
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID

from games.errors import GameError
from games.text import quoted
from tui.remote.server.listening import is_loopback
from tui.storage.folders import write_whole

_EVERY_ADDRESS = ("0.0.0.0", "::")
_DAYS_VALID = 365


def _is_address(name: str) -> bool:
    with suppress(ValueError):
        return bool(ipaddress.ip_address(name))
    return False


@dataclass(frozen=True)
class Site:
    """The web door's place on the network."""

    host: str
    """The address on which it listens."""
    names: tuple[str, ...]
    """The names by which it may be reached. Guests are told the first."""
    tls: ssl.SSLContext | None = None
    proxy: str = ""
    """The origin at which a proxy offers it, if one does."""
    fingerprint: str = ""
    """That of a certificate which the server has signed itself."""

    @property
    def is_secure(self) -> bool:
        return bool(self.tls or self.proxy)

    def address(self, port: int) -> str:
        """Return what a guest opens."""
        name = f"[{self.names[0]}]" if ":" in self.names[0] else self.names[0]
        return f"{self.proxy or self._origin(f'{name}:{port}')}/"

    def _origin(self, host_header: str) -> str:
        return f"{'https' if self.tls else 'http'}://{host_header}"

    def answers_to(self, host_header: str) -> bool:
        """Whether a request names this site. Another site's name could be made to point here."""
        try:
            name = urlsplit(f"//{host_header}").hostname or ""
        except ValueError:
            return False
        return name in self.names or _is_address(name)

    def is_own_page(self, origin: str, host_header: str) -> bool:
        """Whether a request comes from a page that this site has served."""
        return origin.lower() == (self.proxy or self._origin(host_header)).lower()


def site_for(host: str, folder: Path, certificate: str | None, key: str | None, proxy: str | None) -> Site:
    """Return the site that the flags ask for. Beyond loopback, it is always encrypted."""
    if proxy is not None:
        origin = _proxys_origin(proxy)
        return Site("127.0.0.1", (urlsplit(origin).hostname or "", "localhost"), proxy=origin)
    own_name = socket.gethostname().lower()
    shown = _address_on_the_network() if host in _EVERY_ADDRESS else host.lower()
    names = ("localhost" if host == "127.0.0.1" else shown, "localhost", own_name, f"{own_name}.local")
    if certificate is not None:
        tls = _context(certificate, key)
        return Site(host, (*_names_in(Path(certificate)), *names), tls)
    if is_loopback(host):
        return Site(host, names[:2])
    path = folder / "certificate.pem"
    fingerprint = _own_certificate(path, shown).fingerprint(hashes.SHA256()).hex(":").upper()
    return Site(host, names, _context(str(path), None), fingerprint=fingerprint)


def _proxys_origin(address: str) -> str:
    with suppress(ValueError):
        parts = urlsplit(address.lower())
        is_bare = parts.path in ("", "/") and not (parts.query or parts.username)
        if parts.scheme == "https" and parts.hostname and is_bare and parts.port != 0:
            return f"https://{parts.netloc.removesuffix(':443')}"
    raise GameError(f"Give the proxy's address like https://arcade.example.org, and not {quoted(address)}.")


def _address_on_the_network() -> str:
    """Return this machine's likeliest address on the local network. A phone seldom knows its name."""
    running = [name for name, state in psutil.net_if_stats().items() if state.isup]
    found = [
        ipaddress.ip_address(address.address)
        for name in running
        for address in psutil.net_if_addrs().get(name, ())
        if address.family == socket.AF_INET
    ]
    return next(
        (str(address) for address in found if not (address.is_loopback or address.is_link_local)), "localhost"
    )


def _context(certificate: str, key: str | None) -> ssl.SSLContext:
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        # With no password given, OpenSSL would ask for one on the terminal.
        context.load_cert_chain(certificate, key, password="")
    except ssl.SSLError:
        raise GameError(
            f"{quoted(certificate)} must be a certificate in PEM format. Its key must have no password, "
            "and be in the same file or in that of --certificate-key."
        ) from None
    except OSError as error:
        raise GameError(f"The certificate or its key cannot be read: {error.strerror}.") from None
    return context


def _names_in(path: Path) -> list[str]:
    with suppress(ValueError, x509.ExtensionNotFound):
        extensions = x509.load_pem_x509_certificate(path.read_bytes()).extensions
        listed = extensions.get_extension_for_class(x509.SubjectAlternativeName).value
        return [name.lower() for name in listed.get_values_for_type(x509.DNSName) if "*" not in name]
    return []


def _own_certificate(path: Path, name: str) -> x509.Certificate:
    """Return a self-signed certificate. It is kept while it lasts, so that browsers ask only once."""
    now = datetime.now(UTC)
    with suppress(OSError, ValueError):
        kept = x509.load_pem_x509_certificate(path.read_bytes())
        if kept.not_valid_after_utc > now + timedelta(1):
            return kept
    key = ec.generate_private_key(ec.SECP256R1())
    subject = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "combi-tui")])
    listed = x509.IPAddress(ipaddress.ip_address(name)) if _is_address(name) else x509.DNSName(name)
    certificate = (
        x509.CertificateBuilder(
            subject, subject, key.public_key(), x509.random_serial_number(), now, now + timedelta(_DAYS_VALID)
        )
        .add_extension(x509.SubjectAlternativeName([listed]), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    write_whole(path, (certificate.public_bytes(pem) + secret).decode())
    return certificate
