package dev.fabricbench.engine.module.text;

import dev.fabricbench.engine.module.node.CommandWords;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * One section among the lines of an INI file.
 *
 * @param name nothing for the lines before the first heading
 * @param start the index of the first line after the heading, or -1 if the section is missing
 */
public record IniSection(List<String> lines, Optional<String> name, int start, int end) {
    public static IniSection find(List<String> lines, Optional<String> name) {
        Pattern heading =
                Pattern.compile("\\s*\\[\\s*" + Pattern.quote(name.orElse("").strip()) + "\\s*].*");
        int start = name.isEmpty()
                ? 0
                : IntStream.range(0, lines.size())
                        .filter(i -> heading.matcher(lines.get(i)).matches())
                        .map(i -> i + 1)
                        .findFirst()
                        .orElse(-1);
        int end = IntStream.range(Math.max(0, start), lines.size())
                .filter(i -> lines.get(i).stripLeading().startsWith("["))
                .findFirst()
                .orElse(lines.size());
        return new IniSection(lines, name, start, end);
    }

    public List<String> body() {
        return start < 0 ? List.of() : lines.subList(start, end);
    }

    /** The file's lines with this body in the section, which is added at the end if it is missing. */
    public List<String> withBody(List<String> body) {
        return start < 0
                ? CommandWords.of()
                        .add(lines)
                        .add("[" + name.orElseThrow() + "]")
                        .add(body)
                        .list()
                : CommandWords.of()
                        .add(lines.subList(0, start))
                        .add(body)
                        .add(lines.subList(end, lines.size()))
                        .list();
    }

    /** The file's lines without the section. */
    public List<String> removed() {
        return start <= 0
                ? lines
                : CommandWords.of()
                        .add(lines.subList(0, start - 1))
                        .add(lines.subList(end, lines.size()))
                        .list();
    }
}
