package dev.fabricbench.infra.azure;

import dev.fabricbench.infra.azure.check.Endpoints;
import dev.fabricbench.infra.azure.check.Request;
import dev.fabricbench.infra.config.Cidr;
import dev.fabricbench.infra.config.ClusterConfig;
import dev.fabricbench.infra.config.Parsers;
import dev.fabricbench.infra.config.PublicKey;
import dev.fabricbench.infra.config.Settings;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * The checked configuration of an {@link AzureCluster}.
 *
 * @param login absent when there are no nodes, and the stack only makes an image
 * @param providerVersion present to run another release of the provider than the SDK's own
 */
public record AzureConfig(
        ClusterConfig cluster,
        String location,
        ImageSource image,
        Optional<Login> login,
        NodeOptions options,
        Optional<String> providerVersion,
        Endpoints endpoints) {

    /** One placement group, and so one InfiniBand partition, holds no more. */
    static final int MOST_NODES = 100;

    private static final String LOCATION = "azure-native:location";
    private static final ClusterConfig.Rules RULES =
            new ClusterConfig.Rules(Parsers.integer(0, MOST_NODES), AzureSizes::parse, AzureSizes.DEFAULT, "azureuser");

    /** As the compute API lists them for {@code adminUsername}. */
    private static final List<String> RESERVED_USERS = List.of(("administrator admin user user1 test user2 test1 user3"
                    + " admin1 a actuser adm admin2 aspnet backup console david guest john owner root server sql"
                    + " support support_388945a0 sys test2 test3 user4 user5")
            .split(" "));

    /** Who may log in, and from where. */
    public record Login(PublicKey publicKey, Cidr allowedFrom) {}

    /** Reads every key, or throws with every mistake. */
    public static AzureConfig read(Settings settings) {
        ClusterConfig cluster = ClusterConfig.read(settings, RULES);
        if (!AzureSizes.isKnown(cluster.size())) {
            settings.warn("size", cluster.size() + " is not a size known to have InfiniBand. Check that it has.");
        }
        if (RESERVED_USERS.contains(cluster.sshUser())) {
            settings.reject("sshUser", "Azure refuses '" + cluster.sshUser() + "'. Take another, such as azureuser.");
        }
        cluster.tags().forEach((name, value) -> checkTag(settings, name, value));
        String location = readLocation(settings, cluster);
        AzureConfig config = new AzureConfig(
                cluster,
                location,
                readImage(settings, cluster),
                readLogin(settings, cluster),
                NodeOptions.read(settings),
                settings.optional(
                        "providerVersion", Parsers.matching("2\\.\\d+\\.\\d+", "a version 2 release such as 2.92.3")),
                Endpoints.read(settings, location));
        settings.check();
        return config;
    }

    Request request() {
        return new Request(
                cluster,
                location,
                options.zone(),
                image.reference(),
                options.imagePlan().map(ImagePlan::toString),
                options.spot(),
                options.publicIpPerNode());
    }

    private static void checkTag(Settings settings, String name, String value) {
        if (!name.matches("[^<>%&\\\\?/]{1,128}") || value.length() > 256) {
            settings.reject(
                    "tags",
                    "Azure refuses '" + name + "'. A name has at most 128 characters and none of <>%&\\?/,"
                            + " and a value at most 256.");
        }
    }

    private static String readLocation(Settings settings, ClusterConfig cluster) {
        String location = settings.optional(LOCATION, Parsers.matching("[A-Za-z0-9 ]+", "a region such as eastus"))
                .map(name -> name.replace(" ", "").toLowerCase(Locale.ROOT))
                .orElse("eastus");
        if (cluster.ttl().isPresent() && location.matches("(usgov|usdod|china).*")) {
            settings.reject("ttl", "the deadline works in Azure's public cloud only. In " + location + ", give none.");
        }
        return location;
    }

    private static ImageSource readImage(Settings settings, ClusterConfig cluster) {
        Optional<ImageSource> given = settings.optional("image", ImageSource::parse);
        ImageSource image = given.orElse(ImageSource.Marketplace.DEFAULT);
        if (image instanceof ImageSource.LocalVhd vhd && !vhd.file().hasEfiPartition()) {
            settings.warn("image", vhd.file().path() + " has no EFI partition, so a generation 2 node cannot boot it.");
        }
        if (image instanceof ImageSource.Existing existing
                && existing.isManaged()
                && AzureSizes.bootsFromNvme(cluster.size())) {
            settings.warn(
                    "image",
                    cluster.size()
                            + " boots from NVMe, which a managed image cannot. Give a gallery image or the VHD.");
        }
        if (!settings.has("image") && AzureSizes.hasAmdGpus(cluster.size())) {
            settings.warn(
                    "image",
                    "the default has no driver for AMD's GPUs. Give microsoft-dsvm:ubuntu-hpc:2404-rocm:latest.");
        }
        boolean refused = given.isEmpty() && settings.has("image");
        if (cluster.nodes() == 0 && !refused && !(image instanceof ImageSource.Vhd)) {
            settings.reject("nodes", "0 makes only an image, so image must be a VHD file or a VHD's URI.");
        }
        return image;
    }

    private static Optional<Login> readLogin(Settings settings, ClusterConfig cluster) {
        if (cluster.nodes() == 0) {
            settings.allow(PublicKey.KEY, Cidr.KEY);
            return Optional.empty();
        }
        Optional<PublicKey> publicKey = PublicKey.read(settings);
        Optional<Cidr> allowedFrom = Cidr.read(settings);
        return publicKey.flatMap(key -> allowedFrom.map(range -> new Login(key, range)));
    }
}
