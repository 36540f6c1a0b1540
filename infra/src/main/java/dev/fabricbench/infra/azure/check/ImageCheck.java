package dev.fabricbench.infra.azure.check;

import com.fasterxml.jackson.databind.JsonNode;
import dev.fabricbench.infra.preflight.LookupException;
import dev.fabricbench.infra.preflight.Preflight;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.math.NumberUtils;

/** Whether the image exists, the size can boot it, and its plan and terms are in order. */
record ImageCheck(Subscription subscription, Request request, Preflight preflight) {
    private static final String GALLERY_VERSION = "?api-version=2022-03-03";

    /** Versions are three numbers, and Azure lists them as text. */
    private static final Comparator<String> BY_NUMBERS = Comparator.comparing(
            version -> Stream.of(version.split("\\."))
                    .mapToLong(NumberUtils::toLong)
                    .toArray(),
            Arrays::compare);

    void run(String image, Optional<Size> size) {
        preflight.lookUp("the image", () -> find(image)).ifPresent(found -> {
            if (found.isEmpty()) {
                preflight.refuse("Azure has no image " + image + " in " + request.location() + ". Correct image.");
                return;
            }
            size.ifPresent(known -> checkBoot(image, found.get(), known));
            checkPlan(image, found.get());
        });
    }

    /** The properties, which marketplace, gallery and managed images name alike. */
    private Optional<JsonNode> find(String image) {
        String subject = "the image " + image;
        try {
            JsonNode properties = subscription
                    .api()
                    .get(subject, image.startsWith("/") ? pathOfId(image) : pathOfUrn(image, subject))
                    .path("properties");
            if (!properties.isObject()) {
                throw LookupException.because(subject, "The answer describes no image.");
            }
            return Optional.of(properties);
        } catch (LookupException failure) {
            if (failure.isNotFound()) {
                return Optional.empty();
            }
            throw failure;
        }
    }

    /** In a gallery, it is the definition and not the version that says what can boot it. */
    private String pathOfId(String id) {
        String definition = id.replaceFirst("(?i)/versions/[^/]*$", "");
        if (!id.matches("(?i)/subscriptions/.*")) {
            return subscription.regional("Microsoft.Compute", definition.substring(1)) + GALLERY_VERSION;
        }
        return id.matches("(?i).*/galleries/.*")
                ? definition + GALLERY_VERSION
                : id + "?" + Subscription.COMPUTE_VERSION;
    }

    private String pathOfUrn(String urn, String subject) {
        String[] parts = urn.split(":", -1);
        String versions = subscription.regional(
                "Microsoft.Compute",
                "publishers/%s/artifacttypes/vmimage/offers/%s/skus/%s/versions"
                        .formatted(parts[0], parts[1], parts[2]));
        String query = "?" + Subscription.COMPUTE_VERSION;
        String version = !parts[3].equalsIgnoreCase("latest")
                ? parts[3]
                : subscription
                        .api()
                        .get(subject, versions + query)
                        .valueStream()
                        .map(entry -> entry.path("name").asText())
                        .filter(name -> name.matches("[\\d.]+"))
                        .max(BY_NUMBERS)
                        .orElseThrow(() -> LookupException.because(subject, "Azure lists no version of it."));
        return versions + "/" + version + query;
    }

    private void checkBoot(String image, JsonNode properties, Size size) {
        String generation = properties.path("hyperVGeneration").asText();
        String architecture = properties.path("architecture").asText();
        List<String> controllers = size.capability("DiskControllerTypes");
        if (excludes(size.capability("HyperVGenerations"), generation)) {
            preflight.refuse("%s cannot boot %s, which is of generation %s. Take the image's other generation."
                    .formatted(size.name(), image, generation));
        } else if (excludes(size.capability("CpuArchitectureType"), architecture)) {
            preflight.refuse("%s cannot boot %s, which is for %s.".formatted(size.name(), image, architecture));
        } else if (excludes(controllers, "SCSI")
                && !Size.valuesOf("DiskControllerTypes", properties.path("features"))
                        .contains("nvme")) {
            preflight.refuse(("%s boots from NVMe only, and %s is not marked as able to. Take a marketplace or gallery"
                            + " image whose DiskControllerTypes has NVMe, or give the VHD itself as image.")
                    .formatted(size.name(), image));
        } else {
            preflight.passed(size.name() + " can boot " + image + ".");
        }
    }

    /** Only if Azure has stated both sides. */
    private static boolean excludes(List<String> allowed, String value) {
        return !allowed.isEmpty() && !value.isEmpty() && !allowed.contains(value.toLowerCase(Locale.ROOT));
    }

    private void checkPlan(String image, JsonNode properties) {
        JsonNode plan = properties.has("plan") ? properties.get("plan") : properties.path("purchasePlan");
        if (!plan.hasNonNull("name")) {
            // An image of one's own can need the plan of the image that it was made from, without saying so.
            if (request.imagePlan().isPresent() && !image.startsWith("/")) {
                preflight.refuse(image + " has no plan, and Azure refuses a needless one. Remove imagePlan.");
            }
            return;
        }
        List<String> parts = Stream.of("publisher", "product", "name")
                .map(part -> plan.path(part).asText())
                .toList();
        String wanted = String.join(":", parts);
        if (request.imagePlan().filter(wanted::equalsIgnoreCase).isEmpty()) {
            preflight.refuse(image + " is sold under a plan. Run: pulumi config set imagePlan " + wanted);
        }
        checkTerms(parts.get(0), parts.get(1), parts.get(2));
    }

    private void checkTerms(String publisher, String offer, String plan) {
        String path =
                subscription.path(("Microsoft.MarketplaceOrdering/offerTypes/virtualmachine/publishers/%s/offers/%s"
                                + "/plans/%s/agreements/current?api-version=2021-01-01")
                        .formatted(publisher, offer, plan));
        preflight
                .lookUp("the image's terms", () -> subscription.api().get("the agreement", path))
                .map(agreement -> agreement.at("/properties/accepted"))
                .ifPresent(accepted -> {
                    if (!accepted.isBoolean()) {
                        preflight.unchecked("the image's terms", "Azure does not say whether they are accepted.");
                    } else if (accepted.asBoolean()) {
                        preflight.passed("the image's terms are accepted.");
                    } else {
                        preflight.refuse(("The subscription has not accepted the image's terms. Run: az vm image terms"
                                        + " accept --publisher %s --offer %s --plan %s")
                                .formatted(publisher, offer, plan));
                    }
                });
    }
}
