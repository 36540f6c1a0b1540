package dev.fabricbench.infra.azure;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fabricbench.infra.azure.vhd.Disks;
import dev.fabricbench.infra.config.Configs;
import dev.fabricbench.infra.config.ConfigurationException;
import dev.fabricbench.infra.config.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AzureConfigTest {
    private final List<String> warnings = new ArrayList<>();

    @Test
    void defaultsToTwoHbv4Nodes() {
        AzureConfig config = read();

        assertThat(config.cluster().nodes()).isEqualTo(2);
        assertThat(config.cluster().size()).isEqualTo("Standard_HB176-24rs_v4");
        assertThat(warnings).isEmpty();
    }

    @Test
    void reportsEveryMistakeAtOnce() {
        assertThatThrownBy(
                        () -> read("ttl=", "allowSshFrom=", "sshPublicKey=", "nodes=two", "spott=true", "location=x"))
                .isInstanceOf(ConfigurationException.class)
                .hasMessageContainingAll(
                        "6 mistakes",
                        "ttl: not set",
                        "allowSshFrom: not set",
                        "sshPublicKey: not set",
                        "nodes: 'two' is not a whole number",
                        "spott: unknown key. Did you mean 'spot'?",
                        "Did you mean 'azure-native:location'?");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            nodes=101                                           | from 0 to 100
            nodes=0                                             | image must be a VHD
            size=HB120rs_v3                                     | a size such as Standard_
            sshUser=root                                        | Azure refuses 'root'
            zone=eastus-1                                       | one of 1, 2, 3
            managementUrl=http://192.0.2.1                      | an https address
            providerVersion=3.28.0                              | a version 2 release
            preflight=maybe                                     | one of refuse, warn, off
            spot=yes                                            | true or false
            hourlyPrice=7,20                                    | a plain number
            tags=team                                           | a mapping
            tags={"cost/centre": "7"}                           | Azure refuses 'cost/centre'
            tags={"fabricbench-created": "now"}                 | keeps for its own
            image=ubuntu-hpc:2404                               | publisher:offer:sku:version
            image=/no/such/disk.vhd                             | not a readable file
            image=https://a.blob.core.windows.net/c/d.vhd?sig=x | without its token
            imagePlan=almalinux                                 | publisher:offer:sku
            sshPrivateKeyFile=id_ed25519.pub                    | the public half
            azure-native:location=usgovvirginia                 | public cloud only
            """)
    void refuses(String change, String reason) {
        assertThatThrownBy(() -> read(change)).hasMessageContainingAll("a mistake", reason);
    }

    @ParameterizedTest
    @ValueSource(strings = {"HB120rs_v3", "HB120-16rs_v2", "HC44rs", "HX176rs", "HB368rs_v5", "ND96isr_H100_v5"})
    void knowsSizesWithInfiniBand(String size) {
        read("size=Standard_" + size);

        assertThat(warnings).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"D4s_v5", "B2s", "E64-32ds_v4", "F72s_v2", "NC24ads_A100_v4", "NV36ads_A10_v5"})
    void refusesSizesWithout(String size) {
        assertThatThrownBy(() -> read("size=Standard_" + size)).hasMessageContaining("has no InfiniBand");
    }

    @ParameterizedTest
    @CsvSource({
        "size=Standard_HB999rs_v9, not a size known",
        "size=Standard_ND96isr_MI300X_v5, 2404-rocm",
        "natPool=true, 2027-09-30",
        "allowSshFrom=0.0.0.0/0, whole internet",
        "sshPrivateKeyFile=/no/such/key, not a file here"
    })
    void allowsWithAWarning(String change, String warning) {
        read(change);

        assertThat(warnings).singleElement().asString().contains(warning);
    }

    @Test
    void warnsOfAManagedImageForASizeThatBootsFromNvme() {
        read(
                "size=Standard_HB368rs_v5",
                "image=/subscriptions/s/resourceGroups/g/providers/Microsoft.Compute/images/a");

        assertThat(warnings).singleElement().asString().contains("boots from NVMe");
    }

    @Test
    void ignoresTheSpaceAroundPastedValues() {
        assertThat(read("sshPublicKey=" + Configs.PUBLIC_KEY + "\r\n", "ttl= 6h "))
                .isEqualTo(read());
    }

    @Test
    void anImageOnlyStackNeedsNoLoginAndWarnsOfADiskThatCannotBoot(@TempDir Path folder) throws IOException {
        Path disk = Disks.fixed(folder.resolve("my disk.vhd"), 1);

        AzureConfig config = read("nodes=0", "image=" + disk, "ttl=", "allowSshFrom=", "sshPublicKey=");

        assertThat(config.login()).isEmpty();
        assertThat(warnings).singleElement().asString().contains("no EFI partition");
    }

    private AzureConfig read(String... changes) {
        return AzureConfig.read(Settings.of(Configs.with(changes), warnings::add));
    }
}
