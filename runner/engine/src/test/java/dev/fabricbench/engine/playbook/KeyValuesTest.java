package dev.fabricbench.engine.playbook;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class KeyValuesTest {
    @Test
    void keepsQuotedAndTemplatedValuesWhole() {
        assertThat(KeyValues.parse("a=1 b=\"x y\\n\" c={{ d | default('e f') }} g=h=i"))
                .isEqualTo(Map.of("a", "1", "b", "x y\n", "c", "{{ d | default('e f') }}", "g", "h=i"));
    }

    @Test
    void takesOnlyACommandsOwnOptionsOutOfIt() {
        assertThat(KeyValues.parseCommand("A=1 make  'chdir=x' chdir=/src\n  all\n"))
                .isEqualTo(Map.of("chdir", "/src", KeyValues.FREE_FORM, "A=1 make  'chdir=x' all\n"));
    }
}
