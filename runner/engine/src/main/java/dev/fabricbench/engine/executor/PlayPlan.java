package dev.fabricbench.engine.executor;

import static java.util.stream.Collectors.joining;

import dev.fabricbench.engine.inventory.Inventory;
import dev.fabricbench.engine.playbook.Keyword;
import dev.fabricbench.engine.playbook.Play;
import dev.fabricbench.engine.task.TaskServices;
import dev.fabricbench.engine.task.Titles;
import dev.fabricbench.engine.template.TemplateException;
import dev.fabricbench.engine.variables.KeywordValues;
import dev.fabricbench.engine.variables.PlayScopes;
import dev.fabricbench.remote.problem.ProblemException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** A play that is about to start: its hosts, their batches, and its own keywords. */
record PlayPlan(Play play, PlayScopes scopes, KeywordValues keywords, List<String> hosts) {
    static PlayPlan of(Play play, TaskServices services) {
        PlayScopes scopes = scopes(play, services);
        KeywordValues keywords =
                new KeywordValues(play.keywords(), services.templates(), scopes.withoutHost(play.ancestry()));
        return new PlayPlan(play, scopes, keywords, rendering(play, () -> select(keywords, services)));
    }

    /** The play's variables before it has hosts. */
    static PlayScopes scopes(Play play, TaskServices services) {
        services.hosts().enter(play.ancestry().playbookDirectory());
        for (List<Object> missing : play.variables().missingFiles()) {
            services.screen().warn(play.location() + ": vars_files passes over " + missing + ", which does not exist.");
        }
        return new PlayScopes(services.hosts(), play, PlayScopes.PlayHosts.NONE, services.templates());
    }

    PlayStart start(Inventory inventory) {
        return new PlayStart(play, pattern(keywords), inventory);
    }

    String name() {
        return play.name().isEmpty()
                ? pattern(keywords)
                : Titles.render(play.name(), keywords.templates(), keywords.scope());
    }

    boolean flag(Keyword keyword, boolean otherwise) {
        return rendering(play, () -> keywords.flag(keyword, otherwise));
    }

    boolean gathers(String policy) {
        return keywords.text(Keyword.GATHERING).equals(Optional.of(policy));
    }

    boolean isFree() {
        return rendering(play, () -> keywords.text(Keyword.STRATEGY)).equals(Optional.of("free"));
    }

    Optional<Double> maxFailPercentage() {
        return rendering(play, () -> keywords.number(Keyword.MAX_FAIL_PERCENTAGE));
    }

    /** Splits the hosts as {@code serial} says. Its last size repeats, and one below 1 takes all that are left. */
    List<List<String>> batches() {
        List<Integer> sizes = rendering(
                play,
                () -> keywords.items(Keyword.SERIAL).stream().map(this::size).toList());
        List<List<String>> batches = new ArrayList<>();
        List<String> ordered = ordered();
        int start = 0;
        while (start < hosts.size()) {
            int size = sizes.isEmpty() ? 0 : sizes.get(Math.min(batches.size(), sizes.size() - 1));
            int end = size <= 0 ? hosts.size() : start + Math.min(size, hosts.size() - start);
            batches.add(ordered.subList(start, end));
            start = end;
        }
        return batches;
    }

    private int size(Object serial) {
        String text = serial.toString().strip();
        if (!text.matches("-?\\d{1,9}%?")) {
            throw ProblemException.failed("'serial' must be a whole number or a percentage, not '" + text + "'.");
        }
        int number = Integer.parseInt(text.replace("%", ""));
        return text.endsWith("%") ? Math.max(1, (int) (number / 100.0 * hosts.size())) : number;
    }

    private static List<String> select(KeywordValues keywords, TaskServices services) {
        Inventory inventory = services.hosts().inventory();
        String pattern = pattern(keywords);
        inventory.warningsAbout(pattern).forEach(services.screen()::warn);
        return inventory.select(pattern);
    }

    /** The hosts in the play's {@code order}. */
    List<String> ordered() {
        List<String> ordered = new ArrayList<>(hosts);
        switch (rendering(play, () -> keywords.text(Keyword.ORDER)).orElse("inventory")) {
            case "reverse_inventory" -> Collections.reverse(ordered);
            case "sorted" -> ordered.sort(Comparator.naturalOrder());
            case "reverse_sorted" -> ordered.sort(Comparator.reverseOrder());
            case "shuffle" -> Collections.shuffle(ordered);
            default -> {}
        }
        return List.copyOf(ordered);
    }

    private static String pattern(KeywordValues keywords) {
        return keywords.items(Keyword.HOSTS).stream().map(Object::toString).collect(joining(","));
    }

    private static <T> T rendering(Play play, Supplier<T> value) {
        try {
            return value.get();
        } catch (TemplateException | ProblemException e) {
            throw ProblemException.invalid(play.location(), String.valueOf(e.getMessage()));
        }
    }
}
