package dev.fabricbench.engine.module.source;

import dev.fabricbench.engine.module.node.Attributes;
import java.util.List;

/** An archive on a node, and the folder that it is to be unpacked in. */
interface Archive {
    /** Which members to unpack, and further options for the program. */
    record Selection(List<String> include, List<String> exclude, List<String> options, boolean keepNewer) {}

    /** The name that Ansible gives to this kind. */
    String handler();

    List<String> members();

    /** Whether the folder already holds it. Attributes that the task sets are not compared. */
    boolean isUnpacked(Attributes overridden);

    void unpack();
}
