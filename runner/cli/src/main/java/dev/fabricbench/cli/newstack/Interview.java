package dev.fabricbench.cli.newstack;

import dev.fabricbench.cli.pipeline.OwnAddress;
import dev.fabricbench.cli.run.Lifecycle;
import dev.fabricbench.cli.stack.StackFile;
import dev.fabricbench.remote.problem.ProblemException;
import java.net.URI;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Settles a new stack's keys: by the flags, else by asking on a terminal, else by its file and the defaults.
 *
 * @param given the keys that flags set
 */
record Interview(Cloud cloud, StackFile file, Map<String, String> given, Optional<URI> addressService, Lifecycle life) {
    private static final String RANGE = "allowSshFrom";
    private static final URI USUAL_SERVICE = URI.create("https://checkip.amazonaws.com");
    private static final String LOOK_UP = "lookup";

    /** The keys to write. What the file already has, and nobody changed, is not among them. */
    Map<String, String> keys() {
        Map<String, String> keys = new TreeMap<>(cloud.defaults());
        keys.keySet().removeIf(key -> file.value(key).isPresent());
        keys.putAll(given);
        ask(keys, cloud.regionKey(), "Region");
        ask(keys, "size", "Size of a node");
        ask(keys, "nodes", "Number of nodes");
        ask(keys, "ttl", "Time after which the cloud stops the nodes");
        range().ifPresent(range -> keys.put(RANGE, range));
        return keys;
    }

    boolean has(String key) {
        return given.containsKey(key) || file.value(key).isPresent();
    }

    private void ask(Map<String, String> keys, String key, String question) {
        if (!given.containsKey(key)) {
            String usual = file.value(key).orElseGet(() -> cloud.defaults().get(key));
            answerTo(question + " [" + usual + "]").ifPresent(answer -> keys.put(key, answer));
        }
    }

    /** No service learns of this machine unless the user says so. */
    private Optional<String> range() {
        if (addressService.isPresent()) {
            return Optional.of(OwnAddress.range(addressService.get()));
        }
        if (has(RANGE) || has("securityGroupId")) {
            return Optional.ofNullable(given.get(RANGE)).map(Interview::asRange);
        }
        String answer = answerTo("Public IPv4 address or range that may reach SSH, or '" + LOOK_UP + "' to ask "
                        + USUAL_SERVICE.getHost() + " for yours")
                .orElseThrow(() -> ProblemException.cannotStart("say who may reach the nodes' SSH: give"
                        + " --allow-ssh-from ADDRESS, or --address-from " + USUAL_SERVICE + " to look yours up."));
        return Optional.of(answer.equalsIgnoreCase(LOOK_UP) ? OwnAddress.range(USUAL_SERVICE) : asRange(answer));
    }

    /** The stack's program checks the numbers. */
    private static String asRange(String text) {
        if (!text.matches("\\d{1,3}(\\.\\d{1,3}){3}(/\\d{1,2})?")) {
            throw ProblemException.cannotStart(
                    "'" + text + "' is no IPv4 address or range, such as 203.0.113.7 or 203.0.113.0/24.");
        }
        return text.contains("/") ? text : text + "/32";
    }

    /** Empty without a terminal, and for an empty line. */
    private Optional<String> answerTo(String question) {
        Optional<String> answer = life.screen().ask(question, true, life.cancellation());
        life.cancellation().throwIfCancelled();
        return answer.map(String::strip).filter(text -> !text.isEmpty());
    }
}
