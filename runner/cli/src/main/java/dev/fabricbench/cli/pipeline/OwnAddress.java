package dev.fabricbench.cli.pipeline;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.fabricbench.remote.problem.ProblemException;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.util.regex.Pattern;

/** The address from which this machine reaches the internet, as a service of the user's choice reports it. */
public final class OwnAddress {
    private static final int PATIENCE_MILLIS = 20_000;
    private static final int MOST_BYTES = 64;
    private static final String OCTET = "(25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)";
    private static final Pattern IPV4 = Pattern.compile(OCTET + "(\\." + OCTET + "){3}");

    private OwnAddress() {}

    /** The range that holds only that address. Whatever the service says, it is never a wider one. */
    public static String range(URI service) {
        if (service.getHost() == null || !String.valueOf(service.getScheme()).matches("https?")) {
            throw ProblemException.cannotStart(
                    "--address-from is '" + service + "', but must be an http or https URL.");
        }
        String answer = ask(service).strip();
        if (!IPV4.matcher(answer).matches()) {
            throw ProblemException.cannotStart(service.getHost() + " answered '"
                    + answer.lines().findFirst().orElse("") + "', but --address-from needs a service that answers"
                    + " with one IPv4 address and nothing else.");
        }
        return answer + "/32";
    }

    private static String ask(URI service) {
        try {
            // SSH takes no proxy, so a proxy's address would be the wrong one.
            HttpURLConnection connection = (HttpURLConnection) service.toURL().openConnection(Proxy.NO_PROXY);
            connection.setConnectTimeout(PATIENCE_MILLIS);
            connection.setReadTimeout(PATIENCE_MILLIS);
            connection.setInstanceFollowRedirects(false);
            connection.setRequestProperty("Accept", "text/plain");
            if (connection.getResponseCode() != HttpURLConnection.HTTP_OK) {
                throw new IOException("HTTP status " + connection.getResponseCode());
            }
            try (InputStream body = connection.getInputStream()) {
                return new String(body.readNBytes(MOST_BYTES), US_ASCII);
            }
        } catch (IOException | IllegalArgumentException e) {
            throw ProblemException.cannotStart("cannot learn this machine's address from " + service.getHost() + " ("
                    + e.getMessage() + "); run again, or name another service with --address-from.");
        }
    }
}
