package dev.fabricbench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StackOptionsTest {
    @ParameterizedTest
    @CsvSource({
        "--destroy, --destroy needs --stack NAME",
        "--up, --up needs --stack NAME",
        "--lab 2 --up --destroy, --destroy needs --stack NAME",
        "--stack= --up --destroy, the name after --stack is empty",
        "--stack dev --lab 2 --destroy, give only one of",
        "--stack dev --up --keep-on-failure, --keep-on-failure needs --destroy",
        "--stack dev --destroy-existing, --destroy-existing needs --destroy"
    })
    void refusesWhatCouldRemoveTheWrongThing(String options, String message, @TempDir Path folder) throws IOException {
        Path playbook = Files.writeString(folder.resolve("play.yaml"), "- {hosts: nodes, tasks: []}");

        Cli run = Cli.run(Stream.concat(Stream.of(playbook), Stream.of(options.split(" ")))
                .toArray());

        assertThat(run.exitCode()).isEqualTo(1);
        assertThat(run.err()).contains(message);
    }
}
