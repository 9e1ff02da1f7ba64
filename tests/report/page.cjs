const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const { mkdtempSync, rmSync } = require("node:fs");
const { tmpdir } = require("node:os");
const { join } = require("node:path");
const { pathToFileURL } = require("node:url");
const { chromium } = require("playwright-core");

const folder = mkdtempSync(join(tmpdir(), "hubsim-page-"));
const hubsim = (input, ...words) => execFileSync(process.env.HUBSIM, words, { input, encoding: "utf8" });
const lesson = (number) => hubsim("", "lesson", String(number), "--print");

/** Opens a scenario's report offline, and fails if the page raises an error or asks for anything else. */
async function withReport(browser, scenario, check, options = {}) {
    const file = join(folder, "report.html");
    hubsim(scenario, "report", "-", "-o", file);
    const page = await browser.newPage({ offline: true, ...options });
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => faults.push(message.text()));
    page.on("request", (request) => request.isNavigationRequest() || faults.push(request.url()));
    await page.clock.install();
    await page.goto(pathToFileURL(file).href);
    const text = async (selector) => (await page.locator(selector).allInnerTexts()).join("|");
    await check(page, text);
    assert.deepEqual(faults, []);
    await page.close();
}

async function press(page, key, times = 1) {
    for (let count = 0; count < times; count++) await page.keyboard.press(key);
}

const TESTS = {
    "the verdict comes first, and the keys step the player": (browser) =>
        withReport(browser, lesson(1), async (page, text) => {
            assert.match(await text("body"), /^Does a second instance.*\n+60,000 records were read again/);
            assert.equal(await text(".engine b"), "sdc-1|sdc-2|sdc-3");
            assert.equal(await text(".chip"), "");
            assert.match(await text("#statement"), /^engine sdc.*\nsource server.*\njob ingest.*$/);
            await press(page, "ArrowRight");
            assert.equal(await text(".chip"), "ingest #1|ingest #2");
            assert.equal(await text("#statement"), "at 0 start ingest");
            assert.match(await text("#prose"), /^The mistake/);
            assert.match(await text("#remarks .wary"), /duplicate-read/);
            await press(page, "ArrowRight");
            assert.equal(await text("#time"), "10m");
            assert.equal(await text(".counters b"), "60,000|60,000|0|0");
            await press(page, "End");
            await press(page, "ArrowRight");
            assert.equal(await text("#heading, .chip, .counters b"), "ingest #1|120,000|60,000|0|0|The end");
            await press(page, "ArrowLeft", 3);
            assert.equal(await text(".chip"), "ingest #1|ingest #2");
            await press(page, "Home");
            assert.equal(await text("#heading"), "Before the first step");
            assert.equal(await page.locator("#picture img").evaluate((image) => image.naturalWidth > 0), true);
        }),

    "it plays, pauses and scrubs": (browser) =>
        withReport(browser, lesson(1), async (page, text) => {
            await page.clock.pauseAt(Date.now() + 60000);
            await press(page, " ");
            await page.clock.runFor(3100);
            assert.equal(await text("#play, #heading"), "Pause|Step 2 of 4");
            await page.click("#play");
            await page.clock.runFor(10000);
            assert.equal(await text("#play, #heading"), "Play|Step 2 of 4");
            await press(page, " ");
            await page.clock.runFor(20000);
            assert.equal(await text("#play, #heading"), "Play|The end");
            await page.locator("#scrub").fill("3");
            assert.match(await text("#statement"), /edit ingest instances=1/);
            await press(page, "ArrowRight");
            await page.click("#back");
            assert.equal(await text("#heading"), "Step 3 of 4");
        }),

    "what runs and what the hub believes are told apart": async (browser) => {
        await withReport(browser, lesson(8), async (page, text) => {
            await press(page, "ArrowRight", 3);
            assert.equal(await text(".state, .chip"), "cut off, unresponsive|ingest, orphan|up|ingest #1");
        });
        await withReport(browser, lesson(7), async (page, text) => {
            await press(page, "ArrowRight", 2);
            assert.equal(await text(".state, .chip"), "down, not yet noticed|ingest #1, not running|up");
        });
    },

    "names and comments stay text": (browser) => {
        const name = "a_b `touch x` <script>";
        const comment = "</script><img src=x onerror=alert(1)> <!-- @@data@@";
        const scenario = `# ${comment}\n\nengine "<b>e"\njob "${name}"\n# ${comment}\nat 0 start *\nat 1m fail *\nend 2m\n`;
        return withReport(browser, scenario, async (page, text) => {
            await press(page, "ArrowRight");
            assert.equal(await text("h1, #prose"), `${comment}|${comment}`);
            assert.equal(await text(".engine b, .chip, .job > b"), `<b>e|${name} #1|${name}`);
            assert.ok((await text("#warnings")).includes(name));
            assert.equal(await page.locator("script, img").count(), 3);
        });
    },

    "a large fleet is shown in groups": (browser) =>
        withReport(browser, "engine e{1..300} labels=east\nengine w{1..200} labels=west\njob j{1..500}\n" +
            "at 0 start *\nat 1h crash w{1..50}\nend 2h\n", async (page, text) => {
            await press(page, "End");
            assert.equal(await text(".state, .more"), "300 up|300 copies running|150 up\n50 down|150 copies running");
            assert.match(await text("#notes"), /group of the 500 engines/);
        }),

    "without JavaScript, all but the player is there": (browser) =>
        withReport(browser, lesson(1), async (page, text) => {
            assert.equal(await page.locator("#player").isVisible(), false);
            assert.match(await text("#warnings"), /duplicate-read/);
        }, { javaScriptEnabled: false }),
};

async function main() {
    const browser = await chromium.launch({
        executablePath: process.env.CHROMIUM,
        args: ["--host-resolver-rules=MAP * ~NOTFOUND"],
    });
    try {
        for (const [name, test] of Object.entries(TESTS)) {
            await test(browser);
            console.log(`ok: ${name}`);
        }
    } finally {
        await browser.close();
    }
}

main().finally(() => rmSync(folder, { recursive: true }));
