// The report's player. It only displays: sim/output/show/player.c works out every word and figure.

/**
 * @typedef {[job: string, instance: number, colour: number, state: string]} Chip an orphan's instance is 0
 *
 * @typedef {object} EngineCard
 * @property {number} health
 * @property {string} state
 * @property {string} labels
 * @property {Chip[]} chips
 * @property {string} more
 *
 * @typedef {object} JobCard
 * @property {string} status
 * @property {string} copies
 * @property {{name: string, figure: string, share: number}[]} counters
 *
 * @typedef {object} Scene
 * @property {string} time
 * @property {number} progress along the picture's time axis, from 0 to 1
 * @property {string} heading
 * @property {string} prose
 * @property {string} statement
 * @property {string} place
 * @property {{text: string, tone: string}[]} remarks
 * @property {(EngineCard | null)[]} engines null where a card is as in the scene before
 * @property {(JobCard | null)[]} jobs likewise
 *
 * @typedef {object} Show
 * @property {string[]} engines
 * @property {{name: string, colour: number}[]} jobs
 * @property {Scene[]} scenes
 * @property {number} axisStart as a share of the picture's width
 * @property {number} axisEnd
 */

/** With more engines than these, boxes shrink, and then only the followed jobs' chips keep their words. */
const CROWDED = 6, DENSE = 12;
const PLAY_MS = { whole: 60000, leastScene: 150, mostScene: 3000 };

/** @param {string} id */
function part(id) {
    return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @type {Show} */
const show = JSON.parse(part("show").textContent ?? "");
const scrub = /** @type {HTMLInputElement} */ (part("scrub"));
const last = show.scenes.length - 1;
let current = 0;
let timer = 0;

/**
 * Strings among the children become text, never markup.
 * @param {string} tag
 * @param {string} className
 * @param {...(Node | string)} children
 */
function make(tag, className, ...children) {
    const element = document.createElement(tag);
    element.className = className;
    element.append(...children);
    return element;
}

/**
 * @template Card
 * @param {(scene: Scene) => Card | null} cardOf
 * @returns {Card}
 */
function latest(cardOf) {
    let place = current;
    while (!cardOf(show.scenes[place])) place--;
    return /** @type {Card} */ (cardOf(show.scenes[place]));
}

/** @param {Chip} chip */
function makeChip([job, instance, colour, state]) {
    const words = job + (instance ? ` #${instance}` : "") + (state === "running" ? "" : `, ${state}`);
    const element = make("li", `chip colour-${colour}`, words);
    element.dataset.state = state;
    element.title = words;
    return element;
}

/**
 * @param {string} name
 * @param {number} place
 */
function makeEngine(name, place) {
    const card = latest((scene) => scene.engines[place]);
    const changed = current > 0 && show.scenes[current].engines[place];
    return make("li", `engine health-${card.health}${changed ? " changed" : ""}`,
        make("b", "", name),
        make("small", "state", card.state),
        make("small", "labels", card.labels),
        make("ul", "chips", ...card.chips.map(makeChip)),
        make("div", "more", card.more));
}

/**
 * A job's elements stay from scene to scene, so that its bar can slide.
 * @param {Show["jobs"][number]} job
 * @param {number} place
 */
function makeJob({ name, colour }, place) {
    const { counters } = latest((scene) => scene.jobs[place]);
    const bar = make("div", "bar", ...counters.map((counter) => make("span", counter.name)));
    bar.hidden = counters.length === 0;
    return make("li", `job colour-${colour}`,
        make("b", "", name), make("span", "status"), make("span", "copies"), bar,
        make("ul", "counters", ...counters.map((counter) => make("li", counter.name, make("b", ""), counter.name))));
}

/**
 * @param {Element} element
 * @param {number} place
 */
function updateJob(element, place) {
    const card = latest((scene) => scene.jobs[place]);
    /** @param {string} selector */
    const within = (selector) => /** @type {HTMLElement} */ (element.querySelector(selector));
    within(".status").textContent = card.status;
    within(".copies").textContent = card.copies;
    for (const { name, figure, share } of card.counters) {
        within(`.bar .${name}`).style.width = `${100 * share}%`;
        within(`.counters .${name} b`).textContent = figure;
    }
}

/** @param {Scene} scene */
function placeInPicture(scene) {
    return show.axisStart + scene.progress * (show.axisEnd - show.axisStart);
}

/** @param {number} place */
function display(place) {
    current = Math.max(0, Math.min(place, last));
    const scene = show.scenes[current];
    for (const id of /** @type {const} */ (["time", "heading", "prose", "statement", "place"])) {
        part(id).textContent = scene[id];
    }
    part("remarks").replaceChildren(...scene.remarks.map(({ text, tone }) => make("li", tone, text)));
    part("engines").replaceChildren(...show.engines.map(makeEngine));
    [...part("jobs").children].forEach(updateJob);
    part("cursor").style.left = `${100 * placeInPicture(scene)}%`;
    part("back").ariaDisabled = String(current === 0);
    part("next").ariaDisabled = String(current === last);
    scrub.valueAsNumber = current;
    scrub.ariaValueText = `${scene.heading}, at ${scene.time}`;
}

function pause() {
    clearInterval(timer);
    timer = 0;
    part("play").textContent = "Play";
}

function play() {
    display(current === last ? 0 : current + 1);
    part("play").textContent = "Pause";
    timer = setInterval(() => {
        display(current + 1);
        if (current === last) pause();
    }, Math.max(PLAY_MS.leastScene, Math.min(PLAY_MS.whole / last, PLAY_MS.mostScene)));
}

function playOrPause() {
    if (timer) pause();
    else play();
}

/** @param {number} place */
function goTo(place) {
    pause();
    display(place);
}

/** @param {MouseEvent} event */
function goToClick(event) {
    const { left, width } = part("picture").getBoundingClientRect();
    const distances = show.scenes.map((scene) => Math.abs(left + width * placeInPicture(scene) - event.clientX));
    goTo(distances.indexOf(Math.min(...distances)));
}

/** A presenter's clicker sends the page keys. @type {Record<string, (() => void) | undefined>} */
const KEYS = {
    ArrowLeft: () => goTo(current - 1),
    ArrowRight: () => goTo(current + 1),
    PageUp: () => goTo(current - 1),
    PageDown: () => goTo(current + 1),
    Home: () => goTo(0),
    End: () => goTo(last),
    " ": playOrPause,
};

/** Once the player is scrolled away, only the arrows are its own. @param {KeyboardEvent} event */
function obeyKey(event) {
    const action = KEYS[event.key];
    const pressesControl = event.key === " " && event.target instanceof Element && event.target.matches("button, summary");
    const scrolls = !event.key.startsWith("Arrow") && part("player").getBoundingClientRect().bottom < 0;
    if (!action || pressesControl || scrolls || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action();
}

part("jobs").append(...show.jobs.map(makeJob));
part("engines").classList.toggle("crowded", show.engines.length > CROWDED);
part("engines").classList.toggle("dense", show.engines.length > DENSE);
scrub.max = String(last);
scrub.addEventListener("input", () => goTo(scrub.valueAsNumber));
part("back").addEventListener("click", () => goTo(current - 1));
part("next").addEventListener("click", () => goTo(current + 1));
part("play").addEventListener("click", playOrPause);
part("picture").addEventListener("click", goToClick);
document.addEventListener("keydown", obeyKey);
part("player").hidden = part("cursor").hidden = false;
display(0);
