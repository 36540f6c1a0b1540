package dev.fabricbench.remote.shell;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

class FrameSplitterTest {
    private static final String MARK = "0f0f1234";
    private static final String ENDING = "\036" + MARK;

    record Frame(String data, int number) {
        String encoded() {
            return data + ENDING + number + ";";
        }
    }

    /** Output that comes as close to an ending as it can without being one. */
    @Provide
    Arbitrary<List<Frame>> frames() {
        Arbitrary<String> nearMisses = Arbitraries.of(
                "\036", "\0360f", ENDING + ";", ENDING + "7x", ENDING + "1234567890;", MARK + "1;", "\n", "\0");
        Arbitrary<String> data = Arbitraries.oneOf(
                        nearMisses,
                        Arbitraries.strings().withCharRange('\0', '\377').ofMaxLength(9))
                .list()
                .ofMaxSize(8)
                .map(pieces -> String.join("", pieces))
                .filter(text -> !text.matches("(?s).*" + ENDING + "\\d{1,9};.*"));
        return Combinators.combine(data, Arbitraries.integers().between(0, 4_194_304))
                .as(Frame::new)
                .list()
                .ofMaxSize(6);
    }

    @Property(tries = 500, seed = "1")
    void findsTheSameFramesHoweverTheStreamIsCut(
            @ForAll("frames") List<Frame> frames, @ForAll @IntRange(min = 1, max = 50) int chunk) {
        assertThat(split(encode(frames), chunk)).isEqualTo(frames);
    }

    @Property(tries = 50, seed = "2")
    void streamThatBreaksOffYieldsOnlyWholeFrames(@ForAll("frames") List<Frame> frames) {
        String stream = encode(frames);
        for (int length = 0; length < stream.length(); length++) {
            List<Frame> found = split(stream.substring(0, length), 7);

            assertThat(found).hasSizeLessThan(frames.size()).isEqualTo(frames.subList(0, found.size()));
        }
    }

    private static String encode(List<Frame> frames) {
        return frames.stream().map(Frame::encoded).collect(joining());
    }

    private static List<Frame> split(String stream, int chunk) {
        List<Frame> frames = new ArrayList<>();
        StringBuilder data = new StringBuilder();
        FrameSplitter splitter = new FrameSplitter(MARK, new FrameSplitter.Receiver() {
            @Override
            public void data(byte[] bytes, int offset, int length) {
                data.append(new String(bytes, offset, length, ISO_8859_1));
            }

            @Override
            public void end(int number) {
                frames.add(new Frame(data.toString(), number));
                data.setLength(0);
            }
        });
        for (int start = 0; start < stream.length(); start += chunk) {
            byte[] bytes = stream.substring(start, Math.min(stream.length(), start + chunk))
                    .getBytes(ISO_8859_1);
            splitter.feed(bytes, bytes.length);
        }
        return frames;
    }
}
