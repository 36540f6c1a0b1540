package dev.fabricbench.infra.azure;

import static dev.fabricbench.infra.config.InvalidValueException.expected;

import dev.fabricbench.infra.azure.vhd.VhdFile;
import dev.fabricbench.infra.config.InvalidValueException;
import dev.fabricbench.infra.config.Parsers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** What the nodes boot from. */
public sealed interface ImageSource {
    record Marketplace(String publisher, String offer, String sku, String version) implements ImageSource {
        static final Marketplace DEFAULT = new Marketplace("microsoft-dsvm", "ubuntu-hpc", "2404", "latest");

        @Override
        public Optional<String> reference() {
            return Optional.of(String.join(":", publisher, offer, sku, version));
        }
    }

    /** A managed image, or one in a gallery. */
    record Existing(String id) implements ImageSource {
        @Override
        public Optional<String> reference() {
            return Optional.of(id);
        }

        boolean isManaged() {
            return id.matches("(?i).*/Microsoft\\.Compute/images/.*");
        }
    }

    /** A disk of which the stack makes an image. */
    sealed interface Vhd extends ImageSource {}

    record UploadedVhd(String uri) implements Vhd {}

    record LocalVhd(VhdFile file) implements Vhd {}

    /** The URN or id by which Azure knows it; empty if the stack has yet to make it. */
    default Optional<String> reference() {
        return Optional.empty();
    }

    /** Tells the four kinds apart by their form. */
    static ImageSource parse(String text) {
        if (text.matches("[\\w.-]+(:[\\w.-]+){3}")) {
            String[] urn = text.split(":", -1);
            return new Marketplace(urn[0], urn[1], urn[2], urn[3]);
        }
        if (text.matches("(?i)/(subscriptions|communityGalleries|sharedGalleries)/.*")) {
            return new Existing(Parsers.matching("(?i)\\S+/images/\\S+", "the id of an image")
                    .parse(text));
        }
        if (text.contains("://")) {
            return new UploadedVhd(blobUri(text));
        }
        Path path = Parsers.path().parse(text);
        if (!Files.exists(path) && !text.matches("(?i).*\\.vhdx?")) {
            throw expected("a URN (publisher:offer:sku:version), an image id, a VHD's URI or a VHD file", text);
        }
        return new LocalVhd(VhdFile.open(path));
    }

    private static String blobUri(String text) {
        if (text.contains("?")) {
            throw new InvalidValueException(
                    "give the URI without its token: Azure reads a VHD only from the same subscription and region.");
        }
        return Parsers.matching(
                        "https://[^/\\s]+/[^/\\s]+/\\S+\\.vhd",
                        "a URI such as https://ACCOUNT.blob.core.windows.net/CONTAINER/NAME.vhd")
                .parse(text);
    }
}
