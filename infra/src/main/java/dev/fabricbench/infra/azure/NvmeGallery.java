package dev.fabricbench.infra.azure;

import com.pulumi.azurenative.compute.Gallery;
import com.pulumi.azurenative.compute.GalleryArgs;
import com.pulumi.azurenative.compute.GalleryImage;
import com.pulumi.azurenative.compute.GalleryImageArgs;
import com.pulumi.azurenative.compute.GalleryImageVersion;
import com.pulumi.azurenative.compute.GalleryImageVersionArgs;
import com.pulumi.azurenative.compute.Image;
import com.pulumi.azurenative.compute.enums.HyperVGeneration;
import com.pulumi.azurenative.compute.enums.OperatingSystemStateTypes;
import com.pulumi.azurenative.compute.enums.OperatingSystemTypes;
import com.pulumi.azurenative.compute.inputs.GalleryArtifactVersionFullSourceArgs;
import com.pulumi.azurenative.compute.inputs.GalleryImageFeatureArgs;
import com.pulumi.azurenative.compute.inputs.GalleryImageIdentifierArgs;
import com.pulumi.azurenative.compute.inputs.GalleryImageVersionStorageProfileArgs;
import com.pulumi.core.Output;

/** Publishes a managed image in a gallery, since only there can an image be marked as able to boot from NVMe. */
final class NvmeGallery {
    private NvmeGallery() {}

    /** The id of the published version. */
    static Output<String> publish(Group group, Image image) {
        // The provider's generated names have hyphens, which a gallery's may not.
        Gallery gallery = new Gallery(
                group.nameFor("gallery"),
                GalleryArgs.builder()
                        .galleryName("images")
                        .resourceGroupName(group.name())
                        .location(group.location())
                        .tags(group.tags())
                        .build(),
                group.options().build());
        return new GalleryImageVersion(
                        group.nameFor("image-version"),
                        GalleryImageVersionArgs.builder()
                                .galleryName(gallery.name())
                                .galleryImageName(definition(group, gallery).name())
                                .galleryImageVersionName(image.id().applyValue(NvmeGallery::versionOf))
                                .resourceGroupName(group.name())
                                .location(group.location())
                                .tags(group.tags())
                                .storageProfile(GalleryImageVersionStorageProfileArgs.builder()
                                        .source(GalleryArtifactVersionFullSourceArgs.builder()
                                                .id(image.id())
                                                .build())
                                        .build())
                                .build(),
                        group.options()
                                .replaceOnChanges("galleryImageVersionName")
                                .build())
                .id();
    }

    private static GalleryImage definition(Group group, Gallery gallery) {
        return new GalleryImage(
                group.nameFor("image-definition"),
                GalleryImageArgs.builder()
                        .galleryName(gallery.name())
                        .galleryImageName("node")
                        .resourceGroupName(group.name())
                        .location(group.location())
                        .tags(group.tags())
                        .identifier(GalleryImageIdentifierArgs.builder()
                                .publisher("fabricbench")
                                .offer("vhd")
                                .sku("nvme")
                                .build())
                        .osType(OperatingSystemTypes.Linux)
                        .osState(OperatingSystemStateTypes.Generalized)
                        .hyperVGeneration(HyperVGeneration.V2)
                        .features(GalleryImageFeatureArgs.builder()
                                .name("DiskControllerTypes")
                                .value("SCSI, NVMe")
                                .build())
                        .build(),
                group.options().build());
    }

    /** A new disk must give a new id, or the nodes would keep the old one. Each part is a 32-bit number. */
    private static String versionOf(String imageId) {
        return "1.0." + (imageId.hashCode() & Integer.MAX_VALUE);
    }
}
