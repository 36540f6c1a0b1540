package dev.fabricbench.engine.template.library;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.template.python.Containers;
import dev.fabricbench.engine.template.python.Python;
import dev.fabricbench.remote.problem.Suggestions;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** URLs as Python's urllib reads and writes them, which is more lenient than Java's URI. */
final class Urls {
    private static final Pattern PARTS = Pattern.compile(
            "(?:(?<scheme>[a-zA-Z][-+.a-zA-Z0-9]*):)?(?://(?<netloc>(?:(?<username>[^/?#:]*)(?::(?<password>[^/?#]*))?@)?"
                    + "(?<hostname>\\[[^]/]*]|[^/?#:]*)(?::(?<port>\\d{1,5})?)?)(?![^/?#])|(?!//))(?<path>[^?#]*)(?:\\?(?<query>[^#]*))?(?:#(?<fragment>.*))?");

    private Urls() {}

    /** Encodes text for a path, or a mapping or a list of pairs as a query. */
    static String encode(@Nullable Object value) {
        if (value instanceof String || !Containers.isIterable(value)) {
            return quote(value).replace("+", "%20").replace("%2F", "/");
        }
        StringJoiner query = new StringJoiner("&");
        for (Object item : value instanceof Map<?, ?> entries ? Containers.pairs(entries) : Containers.items(value)) {
            List<@Nullable Object> pair = Containers.unpack(item, 2);
            query.add(quote(pair.get(0)) + "=" + quote(pair.get(1)));
        }
        return query.toString();
    }

    static String decode(String text) {
        return URLDecoder.decode(text.replaceAll("%(?!\\p{XDigit}{2})", "%25"), UTF_8);
    }

    /** Gives one part of a URL, or all of them if none is named. */
    static @Nullable Object split(String url, String part) {
        Matcher match = PARTS.matcher(url.stripLeading().replaceAll("[\\t\\r\\n]", ""));
        if (!match.matches()) {
            throw new TemplateException("the URL's host or port is invalid");
        }
        String host = Objects.toString(match.group("hostname"), "").replaceAll("[\\[\\]]", "");
        Map<String, @Nullable Object> parts = new TreeMap<>();
        for (String name : List.of("netloc", "path", "query", "fragment")) {
            parts.put(name, Objects.toString(match.group(name), ""));
        }
        parts.put("scheme", Objects.toString(match.group("scheme"), "").toLowerCase(Locale.ROOT));
        parts.put("hostname", host.isEmpty() ? null : host.toLowerCase(Locale.ROOT));
        parts.put("port", match.group("port") == null ? null : Long.valueOf(match.group("port")));
        parts.put("username", match.group("username"));
        parts.put("password", match.group("password"));
        if (!part.isEmpty() && !parts.containsKey(part)) {
            throw new TemplateException(Suggestions.unknown("part of a URL", part, parts.keySet()));
        }
        return part.isEmpty() ? new LinkedHashMap<>(parts) : parts.get(part);
    }

    private static String quote(@Nullable Object value) {
        return URLEncoder.encode(Python.str(value), UTF_8).replace("*", "%2A").replace("%7E", "~");
    }
}
