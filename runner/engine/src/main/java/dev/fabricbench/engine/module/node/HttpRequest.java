package dev.fabricbench.engine.module.node;

import static dev.fabricbench.remote.problem.ProblemException.failed;

import dev.fabricbench.engine.module.spec.ModuleArguments;
import dev.fabricbench.engine.module.spec.ModuleSpecBuilder;
import dev.fabricbench.engine.module.spec.Option;
import dev.fabricbench.engine.template.python.PosixPaths;
import dev.fabricbench.engine.template.python.Python;
import dev.fabricbench.remote.connection.CommandResult;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.jspecify.annotations.Nullable;

/** A request that curl makes on a node. Its settings go by standard input, so no secret is in a process list. */
public final class HttpRequest {
    public static final Option<Boolean> VALIDATE_CERTS =
            Option.bool("validate_certs", "Check the server's certificate.").orElse(true);

    private static final Option<Map<String, @Nullable Object>> HEADERS = Option.mapping("headers", "Headers to send.");
    private static final Option<String> USER =
            Option.text("url_username", "The user, for basic authentication.").alias("user", "username");
    private static final Option<String> PASSWORD =
            Option.text("url_password", "The user's password.").alias("password");
    private static final Option<Boolean> FORCE_BASIC_AUTH =
            Option.flag("force_basic_auth", "Send them without waiting to be asked.");
    private static final Option<Boolean> USE_PROXY = Option.bool(
                    "use_proxy", "Use the proxy that the environment names.")
            .orElse(true);
    private static final Option<String> AGENT =
            Option.text("http_agent", "The User-Agent header.").orElse("ansible-httpget");
    private static final Option<String> CLIENT_CERT = Option.text("client_cert", "A PEM certificate on the host.");
    private static final Option<String> CLIENT_KEY = Option.text("client_key", "Its key.");

    private final TaskHost node;
    private final String url;
    private final Set<String> headerNames = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    private final StringBuilder settings = new StringBuilder("silent\nshow-error\ngloboff\n");

    /**
     * What came back, after any redirection.
     *
     * @param status -1 if the transfer failed, and 200 for a file: URL
     * @param headers by their names in lower case
     */
    public record Response(int status, String message, String url, Map<String, String> headers) {
        public boolean isSuccess() {
            return status >= 200 && status < 300;
        }
    }

    public HttpRequest(TaskHost node, String url) {
        this.node = node;
        this.url = url;
        set("url", url).set("proto", "-all,http,https,ftp,file").set("proto-redir", "-all,http,https");
    }

    /** Adds the options that {@link #with} reads to a module's specification. */
    public static void declare(ModuleSpecBuilder spec) {
        spec.options(
                        VALIDATE_CERTS,
                        HEADERS,
                        USER,
                        PASSWORD,
                        FORCE_BASIC_AUTH,
                        USE_PROXY,
                        AGENT,
                        CLIENT_CERT,
                        CLIENT_KEY)
                .unsupported("ciphers", "decompress", "unredirected_headers", "use_gssapi", "use_netrc")
                .differs("The host needs `curl`. `~/.netrc` is not read.");
    }

    public HttpRequest with(ModuleArguments arguments) {
        flagIf(!arguments.get(VALIDATE_CERTS), "insecure").set("user-agent", arguments.get(AGENT));
        arguments.find(HEADERS).orElse(Map.of()).forEach((name, value) -> header(name, Python.str(value)));
        arguments
                .findFilled(USER)
                .ifPresent(user -> set(
                                "user", user + ":" + arguments.find(PASSWORD).orElse(""))
                        .flagIf(!arguments.get(FORCE_BASIC_AUTH), "anyauth"));
        arguments.findFilled(CLIENT_CERT).ifPresent(path -> set("cert", node.expand(path)));
        arguments.findFilled(CLIENT_KEY).ifPresent(path -> set("key", node.expand(path)));
        return arguments.get(USE_PROXY) ? this : set("noproxy", "*");
    }

    /** Gives up when connecting, or a stall in the transfer, takes this long. */
    public HttpRequest patience(long seconds) {
        return set("connect-timeout", "" + seconds)
                .set("speed-time", "" + seconds)
                .set("speed-limit", "1");
    }

    public HttpRequest header(String name, String value) {
        if (StringUtils.containsAny(name + value, '\r', '\n')) {
            throw failed("the header '" + name.strip() + "' has a line break in it.");
        }
        headerNames.add(name);
        return set("header", name + ": " + value);
    }

    public boolean hasHeader(String name) {
        return headerNames.contains(name);
    }

    /** Sets one of curl's long options. */
    public HttpRequest set(String option, String value) {
        String quoted = value.replace("\\", "\\\\")
                .replace("\"", "\\\"")
                .replace("\n", "\\n")
                .replace("\r", "\\r");
        settings.append(option).append(" = \"").append(quoted).append("\"\n");
        return this;
    }

    public HttpRequest flagIf(boolean wanted, String option) {
        settings.append(wanted ? option + "\n" : "");
        return this;
    }

    /** Sends the request, and saves the body on the node. */
    public Response saveTo(String path) {
        set("output", path).set("dump-header", "-").set("write-out", "\\n%{http_code} %{url_effective}");
        CommandResult result =
                node.run(TaskHost.tool("curl", "--disable", "--config", "-").withInput(settings.toString()));
        if (!result.succeeded()) {
            return new Response(-1, "Request failed: " + TaskHost.complaint(result), url, Map.of());
        }
        List<String> lines = result.stdout().text().lines().toList();
        String last = lines.get(lines.size() - 1);
        int status = url.startsWith("http") ? NumberUtils.toInt(StringUtils.substringBefore(last, " "), -1) : 200;
        Map<String, String> headers = new LinkedHashMap<>();
        String reason = "";
        for (String line : lines.subList(0, lines.size() - 1)) {
            if (line.startsWith("HTTP/")) {
                headers.clear();
                reason = line.replaceFirst("\\S+ \\d+ ?", "");
            } else if (line.contains(":")) {
                headers.merge(
                        StringUtils.substringBefore(line, ":").toLowerCase(Locale.ROOT),
                        StringUtils.substringAfter(line, ":").strip(),
                        (first, second) -> first + ", " + second);
            }
        }
        String message = status < 300
                ? "OK (" + headers.getOrDefault("content-length", "unknown") + " bytes)"
                : "HTTP Error " + status + ": " + reason;
        return new Response(status, message, StringUtils.substringAfter(last, " "), headers);
    }

    /** Follows redirections and saves the body, or fails the task. */
    public void download(String path) {
        Response response = flagIf(true, "location").saveTo(path);
        if (!response.isSuccess()) {
            throw failed("cannot download " + withoutCredentials(url) + ": " + response.message());
        }
    }

    /** The body as text. */
    public String text() {
        try (Scratch scratch = Scratch.on(node)) {
            download(scratch.file("body"));
            return node.text(scratch.file("body")).orElse("");
        }
    }

    /** The last name in a URL's path. */
    public static String fileName(String url) {
        String name = PosixPaths.basename(url.replaceFirst("[?#].*", "").replaceFirst("^\\w+://[^/]*", ""));
        return name.isEmpty() || name.equals(".") || name.equals("..") ? "index.html" : name;
    }

    public static String withoutCredentials(String url) {
        return url.replaceFirst("://[^/@]*@", "://");
    }
}
