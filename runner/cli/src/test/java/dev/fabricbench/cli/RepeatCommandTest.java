package dev.fabricbench.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fabricbench.remote.connection.ShellWords;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RepeatCommandTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            launches=3 paths=tcp                  | launches=3 paths=tcp
            fabric_devices=mlx5_0 seconds=2       | fabric_devices=mlx5_0 seconds=2
            args='-t 1'                           | args='-t 1'
            @vault.yaml                           | @vault.yaml
            password-prod=X                       | password-prod=<hidden>
            launches=3 pin=1234                   | launches=3 pin=<hidden>
            ansible_become_pass=X                 | ansible_become_pass=<hidden>
            fabric_token=X                        | fabric_token=<hidden>
            args='--api-key X'                    | args=<hidden>
            pdsh_data=https://store/a?sig=X       | pdsh_data=<hidden>
            {"db": {"login": "X"}, "launches": 3} | {"db":"<hidden>","launches":3}
            """)
    void keepsOnlyValuesThatAreKnownToBeHarmless(String given, String stored) {
        for (String option : List.of("-e", "-ve", "--extra-vars=")) {
            assertThat(RepeatCommand.of(List.of("imb", option + given), List.of(given)))
                    .isEqualTo("java -jar runner.jar imb " + ShellWords.join(List.of(option + stored)));
        }
        assertThat(RepeatCommand.of(List.of("imb", "-e", given, "--results", "run", "--resume"), List.of(given)))
                .isEqualTo("java -jar runner.jar imb -e " + ShellWords.join(List.of(stored)));
    }

    @Test
    void hidesASecretInAnyOtherOption() {
        assertThat(RepeatCommand.of(List.of("--ssh-common-args=-o SetEnv=TOKEN=X", "--private-key=id"), List.of()))
                .doesNotContain("X")
                .contains("--ssh-common-args=<hidden>", "--private-key=id");
    }
}
