package dev.fabricbench.engine.module.source;

import static dev.fabricbench.remote.problem.ProblemException.failed;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fabricbench.engine.module.HostModule;
import dev.fabricbench.engine.module.ModuleResult;
import dev.fabricbench.engine.module.TaskContext;
import dev.fabricbench.engine.module.node.HttpRequest;
import dev.fabricbench.engine.module.node.Scratch;
import dev.fabricbench.engine.module.node.TaskHost;
import dev.fabricbench.engine.module.spec.ModuleArguments;
import dev.fabricbench.engine.module.spec.ModuleSpec;
import dev.fabricbench.engine.module.spec.Option;
import dev.fabricbench.engine.module.spec.OptionType;
import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.template.python.JsonDumps;
import dev.fabricbench.engine.template.python.Python;
import dev.fabricbench.remote.problem.ProblemException;
import java.net.URLEncoder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import org.apache.commons.lang3.StringUtils;

final class UriModule implements HostModule {
    private static final Option<String> URL =
            Option.text("url", "An http or https URL.").required();
    private static final Option<String> METHOD =
            Option.text("method", "The HTTP method.").orElse("GET");
    private static final Option<Object> BODY = Option.any("body", "What to send.");
    private static final Option<String> BODY_FORMAT = Option.text("body_format", "How to encode it.")
            .oneOf("raw", "json", "form-urlencoded")
            .orElse("raw");
    private static final Option<List<String>> STATUS_CODE =
            Option.texts("status_code", "The codes that mean success.").orElse(List.of("200"));
    private static final Option<Boolean> RETURN_CONTENT =
            Option.flag("return_content", "Return the body as `content`.");
    private static final Option<String> FOLLOW_REDIRECTS = Option.text(
                    "follow_redirects", "`safe` follows them for GET and HEAD only.")
            .oneOf("all", "safe", "none")
            .orElse("safe");
    private static final Option<Long> TIMEOUT =
            Option.integer("timeout", "Seconds that the server may be silent.").orElse(30L);
    private static final Option<String> CA_PATH = Option.text("ca_path", "A PEM file of trusted certificates.");
    private static final ModuleSpec SPEC = ModuleSpec.builtin("uri", "Makes an HTTP request from the host.")
            .options(URL, METHOD, BODY, BODY_FORMAT, STATUS_CODE, RETURN_CONTENT, FOLLOW_REDIRECTS, TIMEOUT, CA_PATH)
            .and(HttpRequest::declare)
            .unsupported(
                    "dest", "src", "remote_src", "creates", "removes", "force", "unix_socket", "mode", "owner", "group")
            .returns("status", "url", "redirected", "msg", "content", "json")
            .differs("Headers are returned too, but `cookies` and `elapsed` are not.")
            .build();

    @Override
    public ModuleSpec spec() {
        return SPEC;
    }

    @Override
    public ModuleResult run(ModuleArguments arguments, TaskContext context) {
        if (context.checkMode()) {
            return ModuleResult.skipped("This action (uri) does not support check mode.");
        }
        TaskHost node = TaskHost.of(context);
        try (Scratch scratch = Scratch.on(node)) {
            HttpRequest.Response response = request(node, arguments).saveTo(scratch.file("body"));
            Map<String, String> headers = new LinkedHashMap<>();
            response.headers().forEach((name, value) -> headers.put(name.replace('-', '_'), value));
            headers.keySet().removeAll(Set.of("changed", "failed", "skipped", "ansible_facts"));
            ModuleResult result = ModuleResult.ok()
                    .with(headers)
                    .with("status", response.status())
                    .with("url", HttpRequest.withoutCredentials(response.url()))
                    .with(
                            "redirected",
                            !StringUtils.stripEnd(response.url(), "/")
                                    .equals(StringUtils.stripEnd(arguments.get(URL), "/")))
                    .with("msg", response.message());
            boolean isJson =
                    response.headers().getOrDefault("content-type", "").matches("(?i)[^;]*(json|javascript).*");
            if (isJson || arguments.get(RETURN_CONTENT)) {
                String text = method(arguments).equals("HEAD")
                        ? ""
                        : node.text(scratch.file("body")).orElse("");
                result = isJson ? withJson(result, text) : result;
                result = arguments.get(RETURN_CONTENT) ? result.with("content", text) : result;
            }
            List<String> accepted =
                    arguments.get(STATUS_CODE).stream().map(String::strip).toList();
            return accepted.contains(String.valueOf(response.status()))
                    ? result
                    : result.failing("Status code was " + response.status() + " and not " + accepted + ": "
                            + response.message());
        }
    }

    private static HttpRequest request(TaskHost node, ModuleArguments arguments) {
        String method = method(arguments);
        String redirects = arguments.get(FOLLOW_REDIRECTS);
        HttpRequest request = new HttpRequest(node, arguments.get(URL))
                .with(arguments)
                .patience(arguments.get(TIMEOUT))
                .flagIf(method.equals("HEAD"), "head")
                .flagIf(
                        redirects.equals("all")
                                || (redirects.equals("safe")
                                        && List.of("GET", "HEAD").contains(method)),
                        "location");
        // curl infers POST from a body, and then turns it into GET at a redirection, as browsers do.
        if (!method.equals("POST")) {
            request.set("request", method);
        }
        arguments.findFilled(CA_PATH).ifPresent(path -> request.set("cacert", node.expand(path)));
        if (arguments.has(BODY) || method.equals("POST")) {
            request.set(
                    "data-raw",
                    arguments
                            .find(BODY)
                            .map(body -> encode(body, arguments.get(BODY_FORMAT)))
                            .orElse(""));
        }
        if (arguments.get(BODY_FORMAT).equals("json") && !request.hasHeader("Content-Type")) {
            request.header("Content-Type", "application/json");
        }
        return request;
    }

    private static String encode(Object body, String format) {
        if (body instanceof String text) {
            return text;
        }
        if (format.equals("json")) {
            return JsonDumps.compact(body);
        }
        if (format.equals("raw") || !(body instanceof Map<?, ?> fields)) {
            throw failed("uri: give 'body' as text, or as a mapping with 'body_format'.");
        }
        StringJoiner form = new StringJoiner("&");
        fields.forEach((name, values) -> {
            for (Object value : values == null ? List.of() : OptionType.ITEMS.convert(values)) {
                form.add(
                        URLEncoder.encode(Python.str(name), UTF_8) + "=" + URLEncoder.encode(Python.str(value), UTF_8));
            }
        });
        return form.toString();
    }

    private static ModuleResult withJson(ModuleResult result, String text) {
        try {
            return result.with("json", JsonDumps.parse(text));
        } catch (ProblemException | TemplateException notJson) {
            return result;
        }
    }

    private static String method(ModuleArguments arguments) {
        return arguments.get(METHOD).toUpperCase(Locale.ROOT);
    }
}
