package dev.fabricbench.infra.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fabricbench.testing.Exec;
import dev.fabricbench.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ValuesTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"90m, PT1H30M", "6h, PT6H", "6H, PT6H", "1d12h, PT36H", "1h 30m, PT1H30M"})
    void readsATtl(String text, Duration duration) {
        assertThat(Ttl.parse(text)).contains(new Ttl(duration));
    }

    @ParameterizedTest
    @ValueSource(strings = {"6", "-6h", "1.5h", "6 hours", "0h", "5m", "99999999999999999999h", "never"})
    void refusesATtlThatIsUnclearOrTooShort(String text) {
        assertThatThrownBy(() -> Ttl.parse(text))
                .isInstanceOf(InvalidValueException.class)
                .hasMessageContaining("'" + text + "'");
    }

    @Test
    void aDeadlineCountsFromCreationAndMustLieAhead() {
        Ttl ttl = new Ttl(Duration.ofHours(6));
        Instant created = Instant.parse("2027-01-05T12:00:00Z");

        assertThat(ttl.deadline(created, created.plusSeconds(3600))).isEqualTo("2027-01-05T18:00:00Z");
        assertThatThrownBy(() -> ttl.deadline(created, created.plus(Duration.ofMinutes(450))))
                .hasMessageContainingAll("expired at 2027-01-05T18:00:00Z", "ttl above 8h");
        assertThatThrownBy(() -> ttl.deadline(created, created.plus(Duration.ofMinutes(355))))
                .hasMessageContainingAll("only 5 min are left", "ttl above 7h");
        assertThat(ttl.deadline(created, created.plus(Duration.ofMinutes(340)))).isEqualTo("2027-01-05T18:00:00Z");
        assertThat(new Ttl(Duration.ofMinutes(10)).deadline(created, created.plusSeconds(120)))
                .isEqualTo("2027-01-05T12:10:00Z");
    }

    @ParameterizedTest
    @ValueSource(strings = {"203.0.113.7/32", "10.0.0.0/8", "255.255.255.254/31", "0.0.0.0/0"})
    void keepsARange(String text) {
        assertThat(Cidr.parse(text)).hasToString(text);
    }

    @ParameterizedTest
    @CsvSource({
        "203.0.113.7, Write 203.0.113.7/32",
        "203.0.113.7/24, Write 203.0.113.0/24",
        "203.0.113.7/0, Write 0.0.0.0/0",
        "203.0.113.256/32, not an IPv4 range",
        "203.0.113.7/33, not an IPv4 range",
        "2001:db8::/32, not an IPv4 range",
        "*, not an IPv4 range"
    })
    void refusesWhatIsNoRange(String text, String advice) {
        assertThatThrownBy(() -> Cidr.parse(text)).hasMessageContaining(advice);
    }

    @ParameterizedTest
    @CsvSource({"ed25519, 256", "rsa, 2048"})
    void takesTheKeysThatBothCloudsTake(String type, int bits) throws IOException {
        String line = publicHalf(generate(type, bits));

        assertThat(PublicKey.parse(line).line()).isEqualTo(line);
        assertThatThrownBy(() -> PublicKey.parse(line.substring(0, 60))).hasMessageContaining("cut short");
    }

    @ParameterizedTest
    @CsvSource({"ecdsa, 256, ecdsa-sha2-nistp256", "rsa, 1024, 1024 bits"})
    void refusesOtherKeys(String type, int bits, String reason) throws IOException {
        String line = publicHalf(generate(type, bits));

        assertThatThrownBy(() -> PublicKey.parse(line)).hasMessageContainingAll(reason, "ssh-keygen");
    }

    @Test
    void neverRepeatsAPrivateKey() throws IOException {
        String secret = Files.readString(generate("ed25519", 256));

        assertThatThrownBy(() -> PublicKey.parse(secret))
                .hasMessageContaining("private key")
                .hasMessageNotContaining(secret.lines().toList().get(1));
    }

    private Path generate(String type, int bits) {
        Path key = folder.resolve("key");
        Exec.of(Programs.onPath("ssh-keygen"), "-q", "-N", "", "-t", type, "-b", bits, "-f", key)
                .run()
                .assertSuccess();
        return key;
    }

    private static String publicHalf(Path key) throws IOException {
        return Files.readString(key.resolveSibling("key.pub")).strip();
    }
}
