// Starts the system's own Chromium or Firefox, whichever the variable MBD_BROWSER names.

import assert from "node:assert/strict";
import { existsSync, mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { chromium, firefox } from "playwright-core";

export const BROWSER = process.env.MBD_BROWSER ?? "chromium";

const downloadsPath = mkdtempSync(join(tmpdir(), "mbd-downloads-"));
process.on("exit", () => rmSync(downloadsPath, { recursive: true, force: true }));

/** With these and Playwright's own, Firefox calls no service and looks up no name. */
const OFFLINE = {
  "app.normandy.enabled": false,
  "browser.region.network.url": "",
  "browser.topsites.contile.enabled": false,
  "dom.push.connection.enabled": false,
  "extensions.systemAddon.update.enabled": false,
  "network.captive-portal-service.enabled": false,
  "network.dns.disabled": true,
  "network.proxy.type": 0,
  "network.trr.mode": 5,
  "services.settings.server": "data:,#remote-settings-dummy/v1",
};

/** The program that a variable names, or else the first of `names` on the path. */
function program(variable, ...names) {
  const onPath = names.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)));
  const path = process.env[variable] ?? onPath.find(existsSync);
  assert(path, `the tests need ${names.join(" or ")} on the path, or in the variable ${variable}`);
  return path;
}

/** `flags` are Chromium's. */
export function startBrowser(flags) {
  if (BROWSER === "chromium") {
    return chromium.launch({ executablePath: program("CHROMIUM", "chromium"), args: ["--disable-gpu", "--disable-quic", ...flags] });
  }
  assert.equal(BROWSER, "firefox", "MBD_BROWSER is chromium or firefox");
  return firefox.launch({
    // This channel speaks WebDriver BiDi, and so needs no patched build. Playwright is held at 1.64,
    // since later ones send `emulation.setMediaFeaturesOverride`, which Firefox 153 does not know.
    channel: "moz-firefox",
    executablePath: program("FIREFOX", "firefox-esr", "firefox"),
    downloadsPath,
    // As in headless Chromium, a scroll bar takes no room.
    firefoxUserPrefs: { ...OFFLINE, "ui.useOverlayScrollbars": 1 },
    // A release heeds `services.settings.server` only with this variable.
    env: { ...process.env, MOZ_REMOTE_SETTINGS_DEVTOOLS: "1" },
  });
}

/** Clicks a button, and returns the file that it saves. */
export async function saved(page, button) {
  if (BROWSER === "chromium") {
    const [file] = await Promise.all([page.waitForEvent("download"), page.click(button)]);
    return { name: file.suggestedFilename(), text: readFileSync(await file.path(), "utf8") };
  }
  // Playwright misses Firefox's downloads. Each is an empty file, until its finished `.part` takes that name.
  for (const old of readdirSync(downloadsPath)) rmSync(join(downloadsPath, old), { force: true });
  await page.click(button);
  for (let tries = 0; tries < 600; tries += 1) {
    await setTimeout(50);
    const [name, ...others] = readdirSync(downloadsPath);
    const text = name && others.length === 0 && !name.endsWith(".part") && readFileSync(join(downloadsPath, name), "utf8");
    if (text) return { name, text };
  }
  throw new Error(`${button} saved no file`);
}
