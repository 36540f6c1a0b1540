package dev.fabricbench.engine.executor;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** One host's progress through one play. Only the thread that walks this host changes it, unless the play is ended. */
final class HostState {
    private final String host;
    private final Set<String> notifications = new LinkedHashSet<>();
    private final Set<Handlers.Handler> dueHandlers = new HashSet<>();
    private final Set<List<?>> finishedRoles = new HashSet<>();
    private volatile boolean ended;
    private final Deque<Boolean> suspendedFailures = new ArrayDeque<>();
    private volatile boolean failing;
    private boolean cleared;
    private boolean skipsSequel;
    private boolean leavingRole;
    private long tasksRun;

    HostState(String host) {
        this.host = host;
    }

    String host() {
        return host;
    }

    /** Whether the next task is for this host. */
    boolean isGoing() {
        return !ended && !failing && !leavingRole;
    }

    /** Whether the host has left the play for good, with no {@code always} to run. */
    boolean hasEnded() {
        return ended;
    }

    void end() {
        ended = true;
    }

    /** Whether the host is on its way to the nearest {@code rescue} or {@code always}. */
    boolean isFailing() {
        return failing;
    }

    synchronized void setFailing(boolean failing) {
        this.failing = failing;
        cleared = false;
    }

    /** Sets a failure aside for the steps that run in spite of it: an {@code always}, or forced handlers. */
    synchronized void suspendFailure() {
        suspendedFailures.push(failing && !cleared);
        setFailing(false);
    }

    synchronized void resumeFailure() {
        if (suspendedFailures.pop()) {
            setFailing(true);
        }
    }

    /** The host still goes to the rescue or always that it is bound for, and from there goes on with the play. */
    synchronized void clearErrors() {
        cleared = true;
        int suspended = suspendedFailures.size();
        suspendedFailures.clear();
        suspendedFailures.addAll(Collections.nCopies(suspended, false));
    }

    /** In Ansible, a failed run_once task costs the other hosts their own block's rescue, or else its always. */
    void skipSequel() {
        skipsSequel = true;
    }

    boolean takeSkipOfSequel() {
        boolean skips = skipsSequel;
        skipsSequel = false;
        return skips;
    }

    void setLeavingRole(boolean leavingRole) {
        this.leavingRole = leavingRole;
    }

    /** How many tasks were not skipped. */
    long tasksRun() {
        return tasksRun;
    }

    void ranTask() {
        tasksRun++;
    }

    /** The names and topics that tasks have notified since the last flush. */
    Set<String> notifications() {
        return notifications;
    }

    Set<Handlers.Handler> dueHandlers() {
        return dueHandlers;
    }

    Set<List<?>> finishedRoles() {
        return finishedRoles;
    }
}
