package dev.fabricbench.bench.tool.custom;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.fabricbench.bench.launch.PlanResult;
import dev.fabricbench.bench.parse.TerminalText;
import dev.fabricbench.bench.results.ByteSizes;
import dev.fabricbench.bench.results.Finding;
import dev.fabricbench.remote.connection.CapturedStream;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a program printed, and what run.sh then printed of its files. */
record ProgramOutput(String printed, boolean whole, Map<String, String> files, Set<String> tooLarge) {
    private static final Pattern HEADING = Pattern.compile("\n==> fabricbench, (written to|too large): (.*) <==\n");

    /** The other hosts' output follows the first's if they are its peers, and is left out if they serve it. */
    static ProgramOutput of(PlanResult result, boolean withPeers) {
        return of(
                result.output(),
                withPeers
                        ? result.servers().stream()
                                .map(PlanResult.ServerOutput::text)
                                .toList()
                        : List.of());
    }

    static ProgramOutput of(String first, List<String> peers) {
        List<MatchResult> headings = HEADING.matcher(first).results().toList();
        Map<String, String> files = new HashMap<>();
        Set<String> tooLarge = new HashSet<>();
        int end = first.length();
        for (int place = headings.size() - 1; place >= 0; place--) {
            MatchResult heading = headings.get(place);
            if (heading.group(1).equals("too large")) {
                tooLarge.add(heading.group(2));
            } else {
                files.putIfAbsent(heading.group(2), clean(first.substring(heading.end(), end)));
            }
            end = heading.start();
        }
        boolean whole = Stream.concat(Stream.of(first), peers.stream())
                .allMatch(text -> text.getBytes(UTF_8).length < CapturedStream.LOADING_LIMIT);
        String printed = Stream.concat(Stream.of(first.substring(0, end)), peers.stream())
                .map(ProgramOutput::clean)
                .collect(joining("\n"));
        return new ProgramOutput(printed, whole, files, tooLarge);
    }

    /** The text of a file, or without one what was printed. */
    String text(Optional<String> file) {
        if (file.isEmpty() ? !whole : tooLarge.contains(file.get())) {
            throw new UnreadableFigure(
                    Finding.error(
                            "figure-unreadable",
                            file.map(name -> "The launch wrote more than 4 MB to " + name)
                                            .orElse("The program printed "
                                                    + ByteSizes.exact(CapturedStream.LOADING_LIMIT) + " or more")
                                    + ", which is too much to search for figures.",
                            "Have the program write its figures to a small file, and name that in the figure's file."),
                    "");
        }
        if (file.isPresent() && !files.containsKey(file.get())) {
            throw new UnreadableFigure(
                    Finding.error(
                            "figure-missing",
                            "The launch wrote nothing to " + file.get() + " on its first host.",
                            "A relative name begins at chdir, or else in the login's folder."),
                    printed);
        }
        return file.map(files::get).orElse(printed);
    }

    private static String clean(String text) {
        return TerminalText.unmarked(text).replaceAll("\r++\n?", "\n");
    }
}
