package dev.fabricbench.infra.azure.check;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.fabricbench.infra.preflight.LookupException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Reads JSON from one of Azure's services. The token goes to that service's address and to no other. */
final class RestApi {
    private static final int MOST_PAGES = 100;
    private static final ObjectMapper JSON = new ObjectMapper();

    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final URI base;
    private final Optional<String> token;
    private final Duration patience;

    RestApi(URI base, Optional<String> token, Duration patience) {
        this.base = base;
        this.token = token;
        this.patience = patience;
    }

    static String filter(String expression) {
        return "$filter=" + URLEncoder.encode(expression, UTF_8).replace("+", "%20");
    }

    JsonNode get(String subject, String pathAndQuery) {
        return get(subject, address(subject, pathAndQuery));
    }

    /** The entries of all pages. A list that cannot be read to its end is no answer. */
    List<JsonNode> list(String subject, String pathAndQuery, String entriesField, String nextField) {
        List<JsonNode> entries = new ArrayList<>();
        String next = pathAndQuery;
        for (int page = 0; page < MOST_PAGES; page++) {
            JsonNode reply = get(subject, next);
            if (!reply.path(entriesField).isArray()) {
                throw LookupException.because(subject, "The answer holds no list.");
            }
            reply.get(entriesField).forEach(entries::add);
            next = reply.path(nextField).asText("");
            if (next.isEmpty()) {
                return entries;
            }
        }
        throw LookupException.because(subject, "The answer has over " + MOST_PAGES + " pages.");
    }

    private URI address(String subject, String reference) {
        try {
            URI address = base.resolve(reference.replace(" ", "%20"));
            if (origin(address).equals(origin(base))) {
                return address;
            }
        } catch (IllegalArgumentException malformed) {
            throw LookupException.because(subject, "The request's address is malformed.");
        }
        throw LookupException.because(subject, "The next page is not on " + base.getHost() + ".");
    }

    /** The price list spells out the default port in its links. */
    private static String origin(URI address) {
        return (address.getScheme() + "://" + address.getRawAuthority())
                .replaceFirst(":443$", "")
                .toLowerCase(Locale.ROOT);
    }

    private JsonNode get(String subject, URI address) {
        HttpRequest.Builder request = HttpRequest.newBuilder(address).timeout(patience.multipliedBy(2));
        token.ifPresent(secret -> request.header("Authorization", "Bearer " + secret));
        HttpResponse<String> reply = LookupException.await(
                subject, client.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString()), patience);
        JsonNode body = parse(reply.body());
        if (reply.statusCode() == 200) {
            if (!body.isContainerNode()) {
                throw LookupException.because(subject, "The answer is not JSON.");
            }
            return body;
        }
        String code = body.at("/error/code").asText();
        String reason = ("Azure answered " + reply.statusCode() + " " + code).strip() + ".";
        // A proxy's 404 has no code, and one for the subscription says nothing of the subject.
        throw reply.statusCode() == 404 && code.matches("\\w*NotFound") && !code.startsWith("Subscription")
                ? LookupException.notFound(subject, reason)
                : LookupException.because(subject, reason);
    }

    private static JsonNode parse(String text) {
        try {
            return JSON.readTree(text);
        } catch (JsonProcessingException notJson) {
            return JSON.missingNode();
        }
    }
}
