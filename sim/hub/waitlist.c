#include "hub/fleet.h"

static uint32_t changed_line(WaitReason reason) {
    return 1 + reason;
}

static uint32_t *first_of_label(Waitlist *list, LabelId label, WaitReason reason) {
    return &list->first_of_label.at[(label + 1) * WAIT_REASONS + reason]; /* NO_ID + 1 is 0 */
}

void waitlist_init(Waitlist *list, ArraySet *owner, uint32_t job_count, uint32_t label_count) {
    ARRAY_ENROL(owner, list->lines, 1 + WAIT_REASONS);
    ARRAY_ENROL(owner, list->line_nodes, 1 + WAIT_REASONS);
    ARRAY_ENROL(owner, list->tickets, 0);
    ARRAY_ENROL(owner, list->ticket_nodes, 0);
    ARRAY_ENROL(owner, list->free_tickets, 0);
    ARRAY_ENROL(owner, list->ticket_of_job, job_count);
    ARRAY_ENROL(owner, list->first_of_pool, 0);
    ARRAY_ENROL(owner, list->first_of_label, (label_count + 1) * WAIT_REASONS);
    ARRAY_ENROL(owner, list->still_waiting, 0);
    for (WaitReason reason = 0; reason < WAIT_REASONS; reason++) {
        ARRAY_ENROL(owner, list->opened[reason], 0);
        list->lines.at[changed_line(reason)] =
            (WaitLine){.tickets = HEAP_EMPTY, .pool = NO_ID, .reason = reason};
    }
}

static uint32_t line_for(Waitlist *list, PoolId pool, WaitReason reason, uint32_t need) {
    if (pool >= list->first_of_pool.count) ARRAY_RESIZE(list->first_of_pool, pool + 1);
    uint32_t *first = &list->first_of_pool.at[pool];
    for (uint32_t id = *first; id; id = list->lines.at[id].next_of_pool)
        if (list->lines.at[id].reason == reason && list->lines.at[id].need == need) return id;
    ARRAY_PUSH(
        list->lines,
        (WaitLine){
            .tickets = HEAP_EMPTY, .pool = pool, .need = need, .reason = reason, .next_of_pool = *first});
    ARRAY_RESIZE(list->line_nodes, list->lines.count);
    return *first = list->lines.count - 1;
}

static uint32_t take_ticket(Waitlist *list) {
    if (list->free_tickets.count) return list->free_tickets.at[--list->free_tickets.count];
    ARRAY_RESIZE(list->tickets, list->tickets.count + 1);
    ARRAY_RESIZE(list->ticket_nodes, list->tickets.count);
    return list->tickets.count - 1;
}

static void join_line(Hub *hub, JobId job, uint32_t id, uint64_t rank) {
    Waitlist *list = &hub->waitlist;
    WaitLine *line = &list->lines.at[id];
    uint32_t ticket = list->ticket_of_job.at[job] = take_ticket(list);
    list->tickets.at[ticket] = (Ticket){job, id};
    list->ticket_nodes.at[ticket].key = rank;
    line->tickets = heap_insert(list->ticket_nodes.at, line->tickets, ticket);
    list->waiting[line->reason]++;
    hub->jobs.at[job].waiting = true;
}

APART void waitlist_remove(Hub *hub, JobId job) {
    if (!hub->jobs.at[job].waiting) return;
    Waitlist *list = &hub->waitlist;
    uint32_t ticket = list->ticket_of_job.at[job];
    WaitLine *line = &list->lines.at[list->tickets.at[ticket].line];
    line->tickets = heap_remove(list->ticket_nodes.at, line->tickets, ticket);
    ARRAY_PUSH(list->free_tickets, ticket);
    list->waiting[line->reason]--;
    hub->jobs.at[job].waiting = false;
}

APART void waitlist_add(Hub *hub, JobId id, WaitReason reason, uint64_t rank) {
    Waitlist *list = &hub->waitlist;
    const Job *job = &hub->jobs.at[id];
    uint32_t line_id = line_for(list, job->pool, reason, reason == WAIT_IN_QUEUE ? job->needs : 1);
    join_line(hub, id, line_id, rank);

    WaitLine *line = &list->lines.at[line_id];
    if (line->posted) return;
    uint32_t *first = first_of_label(list, hub->index.pools.at[job->pool].rarest_label, reason);
    line->posted = true;
    line->next_of_label = *first;
    *first = line_id;
}

void waitlist_recheck(Hub *hub, JobId job, WaitReason reason) {
    waitlist_remove(hub, job);
    join_line(hub, job, changed_line(reason), job);
    hub->waitlist.has_news = true;
}

void waitlist_engine_opened(Hub *hub, EngineId engine, WaitReason reason) {
    if (!hub->waitlist.waiting[reason]) return;
    ARRAY_PUSH(hub->waitlist.opened[reason], engine);
    hub->waitlist.has_news = true;
}

/* The agenda is a heap of lines, by the rank of the first job in each. */
static uint32_t add_to_agenda(Waitlist *list, uint32_t agenda, uint32_t id) {
    WaitLine *line = &list->lines.at[id];
    line->on_agenda = line->tickets != HEAP_EMPTY;
    if (!line->on_agenda) return agenda;
    list->line_nodes.at[id].key = list->ticket_nodes.at[line->tickets].key;
    return heap_insert(list->line_nodes.at, agenda, id);
}

/* Lines that have emptied are taken down on the way. */
static uint32_t wake_lines(Hub *hub, uint32_t agenda, uint32_t *link, EngineId engine) {
    Waitlist *list = &hub->waitlist;
    while (*link) {
        WaitLine *line = &list->lines.at[*link];
        if (line->tickets == HEAP_EMPTY) {
            line->posted = false;
            *link = line->next_of_label;
            continue;
        }
        if (!line->on_agenda && index_has_member(&hub->index, line->pool, engine))
            agenda = add_to_agenda(list, agenda, *link);
        link = &line->next_of_label;
    }
    return agenda;
}

static uint32_t draw_up_agenda(Hub *hub, WaitReason reason) {
    Waitlist *list = &hub->waitlist;
    uint32_t agenda = add_to_agenda(list, HEAP_EMPTY, changed_line(reason));
    ARRAY_FOR_EACH (id, list->opened[reason]) {
        if (hub->engines.at[*id].blocks & waitlist_blocks(reason)) continue;
        agenda = wake_lines(hub, agenda, first_of_label(list, NO_ID, reason), *id);
        LabelList labels = label_sets_list(&hub->labels, engine_settings(hub, *id)->labels);
        for (uint32_t i = 0; i < labels.count; i++)
            agenda = wake_lines(hub, agenda, first_of_label(list, labels.at[i], reason), *id);
    }
    return agenda;
}

static bool is_any_still_open(Hub *hub, WaitReason reason) {
    IdArray *opened = &hub->waitlist.opened[reason];
    while (opened->count && hub->engines.at[opened->at[opened->count - 1]].blocks & waitlist_blocks(reason))
        opened->count--;
    return opened->count;
}

static bool is_worth_serving(Hub *hub, const WaitLine *line) {
    if (line->pool == NO_ID) return true;
    if (!is_any_still_open(hub, line->reason)) return false;
    if (line->reason == WAIT_FOR_BACKUP) return leader_has_room(index_best(&hub->index, line->pool));
    return index_count_candidates(&hub->index, line->pool, line->need) >= line->need;
}

void waitlist_serve(Hub *hub, WaitReason reason, bool (*attempt)(Hub *hub, JobId job)) {
    Waitlist *list = &hub->waitlist;
    uint32_t agenda = list->waiting[reason] ? draw_up_agenda(hub, reason) : HEAP_EMPTY;
    while (agenda != HEAP_EMPTY) {
        uint32_t id = agenda;
        agenda = heap_remove(list->line_nodes.at, agenda, id);
        list->lines.at[id].on_agenda = false;
        if (!is_worth_serving(hub, &list->lines.at[id])) continue;

        uint32_t ticket = list->lines.at[id].tickets;
        Waiter first = {list->tickets.at[ticket].job, list->ticket_nodes.at[ticket].key};
        waitlist_remove(hub, first.job);
        agenda = add_to_agenda(list, agenda, id);
        if (attempt(hub, first.job)) ARRAY_PUSH(list->still_waiting, first);
    }
    ARRAY_FOR_EACH (waiter, list->still_waiting) waitlist_add(hub, waiter->job, reason, waiter->rank);
    list->still_waiting.count = list->opened[reason].count = 0;
}
