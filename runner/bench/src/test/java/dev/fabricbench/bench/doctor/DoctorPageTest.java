package dev.fabricbench.bench.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.bench.doctor.check.Checks;
import dev.fabricbench.testing.Project;
import java.io.IOException;
import java.nio.file.Files;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class DoctorPageTest {
    private static final Pattern ROW =
            Pattern.compile("^\\| ([^|]+) \\|.*\\| (refuses |warns |)\\|$", Pattern.MULTILINE);

    @Test
    void listsEveryCheckAndWhetherItIsQuick() throws IOException {
        String page = Files.readString(Project.ROOT.resolve("docs/reference/doctor.md"));

        assertThat(ROW.matcher(page)
                        .results()
                        .map(row -> entry(row.group(1), !row.group(2).isEmpty())))
                .containsExactlyElementsOf(Checks.ALL.stream()
                        .map(check -> entry(check.subject(), check.isQuick()))
                        .toList());
    }

    private static String entry(String subject, boolean quick) {
        return subject + (quick ? " (quick)" : "");
    }
}
