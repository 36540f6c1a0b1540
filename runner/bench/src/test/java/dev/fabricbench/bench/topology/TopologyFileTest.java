package dev.fabricbench.bench.topology;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fabricbench.remote.problem.ProblemException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.FieldSource;

/** The samples are made up, in the forms of ibnetdiscover(8) and topology.conf(5). */
class TopologyFileTest {
    private static final String SLURM = """
            # Zürich, hall 2
            switchname=leaf1 nodes=gpu[08-10,12],login LinkSpeed=400 # row A
            SwitchName = leaf2 \\
                Nodes="rack[1-2]-n[9-10],\\
                gpu11.example.org"
            SwitchName=spine Switches=leaf[1-2]
            """;
    private static final String DISCOVERED = """
            # Zürich, hall 2
            ibwarn: [77] mad_rpc: _do_madrpc failed; dport (DR path slid 0; dlid 0; 0,1,9)
            switchguid=0xa0(a0)
            Switch\t40 "S-00000000000000a0"\t\t# "leaf1" enhanced port 0 lid 2 lmc 0
            [1][ext 6]\t"H-0000000000000010"[1](11) \t\t# "gpu09 HCA-1" lid 1 4xHDR
            [9]\t"S-00000000000000b0"[9]\t\t# "leaf2" lid 3 4xHDR

            Switch\t40 "S-00000000000000b0"\t\t# "leaf2" base port 0 lid 3 lmc 0
            [1]\t"H-0000000000000020"[1]\t\t# "gpu11.example.org" lid 4
            [2]\t"R-0000000000000030"[1](31) \t\t# "gpu09 router" lid 5 4xHDR

            Ca\t1 "H-0000000000000010"\t\t# "gpu09 HCA-1"
            [1](11) \t"S-00000000000000a0"[1]\t\t# lid 1 lmc 0 "leaf1" lid 2 4xHDR
            """;
    private static final List<String> SAMPLES = List.of(SLURM, DISCOVERED);
    private static final List<UnaryOperator<String>> UNTIDY = List.of(
            text -> text.replace("\n", "\r\n"),
            text -> text.replace("\n", "\r"),
            text -> "\ufeff" + text.substring(text.indexOf('\n') + 1),
            text -> text.replace("\t", "    "),
            text -> text.replace(" ", "\u00a0"),
            text -> text.replace("\n", "  \n\t"),
            text -> "\n\n" + text + "\n\n",
            text -> text.replaceAll("leaf\\d|gpu\\d+", "\033[01;31m\033[K$0\033[m\033[K"),
            String::strip);

    @TempDir
    Path folder;

    @Test
    void expandsSlurmsRanges() throws IOException {
        Cabling cabling = read(SLURM.getBytes(UTF_8));

        assertThat(Stream.of("gpu08", "GPU10", "gpu12.example.org", "login", "rack2-n10", "gpu11", "gpu8", "leaf1"))
                .extracting(host -> String.join("+", cabling.leaves(HostAliases.of(host))))
                .containsExactly("leaf1", "leaf1", "leaf1", "leaf1", "leaf2", "leaf2", "", "");
    }

    @ParameterizedTest
    @FieldSource("SAMPLES")
    void anUntidyFileReadsAsACleanOne(String sample) throws IOException {
        assertLeaves(read(sample.getBytes(ISO_8859_1)));
        for (UnaryOperator<String> change : UNTIDY) {
            assertLeaves(read(change.apply(sample).getBytes(UTF_8)));
        }
        assertThatThrownBy(() -> read(sample.getBytes(UTF_16))).hasMessageContaining("encoding UTF-8");
    }

    @ParameterizedTest
    @FieldSource("SAMPLES")
    void aDamagedFileIsReadOrRefusedByName(String sample) throws IOException {
        Random random = new Random(15);
        String noise = "[]\"=,-#\\ \n09";
        for (int round = 0; round < 500; round++) {
            StringBuilder text = new StringBuilder(sample);
            for (int edit = random.nextInt(4); edit >= 0; edit--) {
                int at = random.nextInt(text.length());
                text.replace(at, at + random.nextInt(8), "" + noise.charAt(random.nextInt(noise.length())));
            }
            try {
                assertThat(read(text.toString().getBytes(UTF_8)).leaves(HostAliases.of("stranger")))
                        .isEmpty();
            } catch (ProblemException refusal) {
                assertThat(refusal).hasMessageStartingWith(file().toString());
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SwitchName=a Node=n1                         | :2: unknown key 'node'. Did you mean 'nodes'?
            SwitchName=a                                 | :2: a switch needs SwitchName, and either
            SwitchName=a Nodes=n1, n2                    | :2: expected KEY=VALUE
            SwitchName=a Nodes=n[1-4                     | :2: the brackets
            SwitchName=a Nodes=n[4-1]                    | :2: the range 4-1 runs backwards
            SwitchName=a Nodes=n[a-c]                    | :2: 'a-c' is no number or range
            SwitchName=a Nodes=n[1-999999999999]         | more names than the limit of 500000
            SwitchName=a Nodes=r[1-999]n[1-999]g[1-999]  | more names than the limit of 500000
            BlockName=b1 Nodes=n[1-18]                   | Blocks are not switches
            node1,leaf1                                  | neither the output of ibnetdiscover nor
            Switch 8 "S-00000000000000a0" # "leaf1"      | no adapter is cabled to a switch
            """)
    void saysWhereAndWhyItRefuses(String line, String message) {
        assertThatThrownBy(() -> read(("# title\n" + line).getBytes(UTF_8)))
                .isInstanceOf(ProblemException.class)
                .hasMessageContaining(message);
    }

    @Test
    void refusesAFileThatIsCutOffMissingOrTooLarge() throws IOException {
        assertThatThrownBy(() -> TopologyFile.check(file().toString())).hasMessageContaining("no such file");
        assertThatThrownBy(() -> TopologyFile.check(folder.toString())).hasMessageContaining("must name a file");
        String cut = DISCOVERED.substring(0, DISCOVERED.indexOf("020\""));
        assertThatThrownBy(() -> read(cut.getBytes(UTF_8))).hasMessageContaining(":9: this line is cut off");
        try (RandomAccessFile large = new RandomAccessFile(file().toFile(), "rw")) {
            large.setLength(TopologyFile.MOST_BYTES + 1L);
        }
        assertThatThrownBy(() -> TopologyFile.check(file().toString())).hasMessageContaining("limit of 64 MiB");
    }

    private static void assertLeaves(Cabling cabling) {
        assertThat(cabling.leaves(HostAliases.of("gpu09"))).containsExactly("leaf1");
        assertThat(cabling.leaves(HostAliases.of("gpu11"))).containsExactly("leaf2");
    }

    private Cabling read(byte[] content) throws IOException {
        return TopologyFile.read(Files.write(file(), content).toString());
    }

    private Path file() {
        return folder.resolve("topology");
    }
}
