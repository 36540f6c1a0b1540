package dev.fabricbench.infra.azure;

import com.pulumi.azurenative.compute.Image;
import com.pulumi.azurenative.compute.ImageArgs;
import com.pulumi.azurenative.compute.enums.HyperVGenerationTypes;
import com.pulumi.azurenative.compute.enums.OperatingSystemStateTypes;
import com.pulumi.azurenative.compute.enums.OperatingSystemTypes;
import com.pulumi.azurenative.compute.inputs.ImageOSDiskArgs;
import com.pulumi.azurenative.compute.inputs.ImageReferenceArgs;
import com.pulumi.azurenative.compute.inputs.ImageStorageProfileArgs;
import com.pulumi.core.Output;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * The image that the nodes boot.
 *
 * @param madeId present when the stack made the image itself
 */
record NodeImage(Output<ImageReferenceArgs> reference, Optional<Output<String>> madeId) {
    static NodeImage declare(Group group, ImageSource source, String size, Consumer<String> progress) {
        if (source instanceof ImageSource.Marketplace urn) {
            return found(ImageReferenceArgs.builder()
                    .publisher(urn.publisher())
                    .offer(urn.offer())
                    .sku(urn.sku())
                    .version(urn.version()));
        }
        if (source instanceof ImageSource.Existing existing) {
            return found(byId(existing.id()));
        }
        if (source instanceof ImageSource.UploadedVhd vhd) {
            return made(group, size, Output.of(vhd.uri()));
        }
        return made(group, size, VhdStorage.upload(group, ((ImageSource.LocalVhd) source).file(), progress));
    }

    private static NodeImage found(ImageReferenceArgs.Builder reference) {
        return new NodeImage(Output.of(reference.build()), Optional.empty());
    }

    private static NodeImage made(Group group, String size, Output<String> blobUri) {
        Image image = new Image(
                group.nameFor("image"),
                ImageArgs.builder()
                        .resourceGroupName(group.name())
                        .location(group.location())
                        .tags(group.tags())
                        // Azure's default is V1, which HBv4 and later cannot boot.
                        .hyperVGeneration(HyperVGenerationTypes.V2)
                        .storageProfile(ImageStorageProfileArgs.builder()
                                .osDisk(ImageOSDiskArgs.builder()
                                        .osType(OperatingSystemTypes.Linux)
                                        .osState(OperatingSystemStateTypes.Generalized)
                                        .blobUri(blobUri)
                                        .build())
                                .build())
                        .build(),
                group.options().replaceOnChanges("storageProfile").build());
        Output<String> bootable = AzureSizes.bootsFromNvme(size) ? NvmeGallery.publish(group, image) : image.id();
        return new NodeImage(bootable.applyValue(id -> byId(id).build()), Optional.of(bootable));
    }

    private static ImageReferenceArgs.Builder byId(String id) {
        ImageReferenceArgs.Builder reference = ImageReferenceArgs.builder();
        return switch (id.split("/", -1)[1].toLowerCase(Locale.ROOT)) {
            case "communitygalleries" -> reference.communityGalleryImageId(id);
            case "sharedgalleries" -> reference.sharedGalleryImageId(id);
            default -> reference.id(id);
        };
    }
}
