package dev.fabricbench.infra.azure;

import com.pulumi.azurenative.resources.ResourceGroup;
import com.pulumi.azurenative.resources.ResourceGroupArgs;
import com.pulumi.core.Output;
import com.pulumi.deployment.InvokeOptions;
import com.pulumi.resources.ComponentResource;
import com.pulumi.resources.CustomResourceOptions;
import java.util.Map;
import java.util.Optional;

/** The resource group, and what every resource in it shares. Deleting it removes the whole cluster. */
final class Group {
    private final ComponentResource parent;
    private final String location;
    private final Map<String, String> tags;
    private final Optional<String> providerVersion;
    private final ResourceGroup group;

    Group(ComponentResource parent, AzureConfig config) {
        this.parent = parent;
        location = config.location();
        tags = config.cluster().resourceTags();
        providerVersion = config.providerVersion();
        group = new ResourceGroup(
                parent.pulumiResourceName() + "-",
                ResourceGroupArgs.builder().location(location).tags(tags).build(),
                options().build());
    }

    /** The Pulumi name of one part of the cluster. */
    String nameFor(String part) {
        return parent.pulumiResourceName() + "-" + part;
    }

    CustomResourceOptions.Builder options() {
        return CustomResourceOptions.builder().parent(parent).version(providerVersion.orElse(null));
    }

    InvokeOptions lookupOptions() {
        return lookupOptions(parent, providerVersion);
    }

    static InvokeOptions lookupOptions(ComponentResource parent, Optional<String> providerVersion) {
        return new InvokeOptions(parent, null, providerVersion.orElse(null));
    }

    Output<String> id() {
        return group.id();
    }

    Output<String> name() {
        return group.name();
    }

    Output<String> subscription() {
        return id().applyValue(id -> id.split("/", -1)[2]);
    }

    /** The id that a resource with a fixed name will have, for use before it exists. */
    Output<String> idOf(String typeAndName) {
        return id().applyValue(id -> id + "/providers/" + typeAndName);
    }

    String location() {
        return location;
    }

    Map<String, String> tags() {
        return tags;
    }
}
