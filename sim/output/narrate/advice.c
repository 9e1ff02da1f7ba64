/* What each warning means for the data, and what to do about it. */
#include "output/narrate/narrate.h"
#include "replay/inspect.h"

static const char *const FATE_ADVICE[FATE_COUNT] = {
    [FATE_LOST] =
        "An offset is how far an instance has read. With it gone, an instance that takes up this work "
        "starts from the beginning and reads old records again, and if none does, the work is left undone. "
        "Offsets follow instances only with failover=on. Let a job catch up before you lower its count, "
        "and expect duplicates downstream.",
    [FATE_AT_RISK] =
        "An offset is how far an instance has read. This one is kept, but nothing is reading from it. "
        "Back on the same engine, the instance goes on where it was. Moved off a silent engine, it "
        "repeats the work since its last report, or all of it if failover is off. Recover the engine, "
        "or give the job failover=on and a spare engine.",
    [FATE_SAFE] =
        "This source needs no offset from the hub, so nothing is read twice. The job has fewer readers, "
        "though: a broker's backlog grows, and pushed records that no copy can take are lost. Check that "
        "the copies that are left can keep up.",
};

static const char *const ADVICE[WARNING_COUNT] = {
    [WARNING_OFFSET_LOSS] = "The hub never hears how far an orphan read, so all that it read since it was "
                            "cut off is read by another copy too. Expect those duplicates downstream.",
    [WARNING_START_FAILED] =
        "Nothing is placed and nothing is read, and the hub does not try again. Add engines, "
        "mend the labels or lower the count, and start the job again. `hubsim explain` gives "
        "each engine's verdict.",
    [WARNING_QUEUED] =
        "Nothing is read while the job waits. It starts by itself once enough engines are back within "
        "their thresholds. Add an engine, stop other work or raise the thresholds.",
    [WARNING_UNCONFIRMED_STOP] =
        "The hub has only that engine's last report, so the work since will be read again, "
        "and a cut engine is still running its copy. A real hub holds the job in "
        "INACTIVE_ERROR until someone acknowledges it. Check the engine before you start "
        "the job again.",
    [WARNING_AUTOSCALE_LIMIT] =
        "Data that is local to an engine without an instance is never read. Split the job by "
        "label, give it a fixed count or raise the hub's autoscale-limit.",
    [WARNING_SHORT] =
        "The missing instances read nothing, and a later engine is not taken up by itself unless a "
        "failover is waiting. Add or recover an engine and sync again, or lower the count.",
    [WARNING_SPLIT_BRAIN] =
        "The hub has given up on this copy, but it still reads, so whatever replaces it reads the "
        "same records until the engine recovers. Shut a cut engine down rather than leave it "
        "running, or make the destination ignore repeats.",
    [WARNING_NO_BACKUP] =
        "This instance reads nothing until an engine becomes available, and then moves by itself. "
        "Keep at least one more matching engine than the job has instances.",
    [WARNING_RETRIES_EXHAUSTED] =
        "Nothing is read until someone starts the job again; its offsets are kept. Mend what "
        "makes the pipeline fail, or raise global-retries.",
    [WARNING_ENGINE_CAPACITY] =
        "The hub does not know an engine's own limit, so it assigns an instance that cannot "
        "run and reads nothing. Set max-pipelines no higher than the capacity, so that the "
        "hub looks elsewhere, or raise the capacity.",
    [WARNING_REFUSED] = "The event changed nothing. Check its time against the lines before it.",
    [WARNING_DUPLICATE_READ] =
        "Instances do not share out a source of this kind, and nothing reports an error. Use "
        "instances=1, with failover=on for safety; to go faster, split the data among jobs or "
        "use a partitioned source such as Kafka.",
    [WARNING_FOREIGN_OFFSET] =
        "Each engine has files of its own, so another engine's offset means nothing here, and "
        "what lies before it is never read. Turn failover off for a local source, or keep the "
        "files where every engine sees the same ones.",
    [WARNING_IDLE_CONSUMERS] =
        "A partition has one reader at a time, so the extra consumers add no speed; no data is "
        "harmed. Add partitions, or lower instances or threads.",
};

static const char ORPHAN_READER_ADVICE[] =
    "This is split brain, so lowering instances will not help: an orphan on a cut engine reads beside "
    "the copy that replaced it. Shut that engine down or recover it, or make the destination ignore repeats.";

static const char HARMLESS_ORPHAN_ADVICE[] =
    "The hub has given up on this copy, but it still reads. This source gives each record to one copy, so "
    "none is read twice; but the hub can neither stop nor edit this copy until the engine recovers.";

static const char FAILED_IN_PLACE_ADVICE[] =
    "Without failover a failed instance stays on its engine, so adding another will not help it. Make "
    "room on that engine and sync again, or restart the job, which loses the offset if the instance moves.";

static bool only_orphans_duplicate(const Run *run, JobId job) {
    JobView view = run_job(run, job);
    return view.orphans && view.copies - view.orphans <= 1;
}

const char *narrate_advice(const Run *run, const Happening *warning) {
    if (warning->warning == WARNING_DUPLICATE_READ && only_orphans_duplicate(run, warning->job))
        return ORPHAN_READER_ADVICE;
    if (warning->warning == WARNING_SPLIT_BRAIN && run_job(run, warning->job).holds_no_position)
        return HARMLESS_ORPHAN_ADVICE;
    if (warning->warning == WARNING_SHORT && run_failed_in_place(run, warning->job))
        return FAILED_IN_PLACE_ADVICE;
    bool by_fate =
        warning->warning == WARNING_OFFSET_LOSS && (!warning->of_orphan || warning->fate == FATE_SAFE);
    return by_fate ? FATE_ADVICE[warning->fate] : ADVICE[warning->warning];
}
