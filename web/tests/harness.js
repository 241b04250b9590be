/** Both ways of running the page, and a browser. QUATRE names the program, and CHROMIUM and FIREFOX the browsers. */

import { execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";
import { chromium } from "playwright-core";
import puppeteer from "puppeteer-core";

const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

export async function program() {
  const child = spawn(process.env.QUATRE ?? "target/debug/quatre", ["serve", "--port", "0"]);
  const [line] = await once(child.stdout, "data");
  return { url: String(line).trim(), stop: () => child.kill() };
}

/** The static build under a sub-path, with no header but each file's type. Like many hosts, it redirects index.html. */
export async function files() {
  const served = new Map();
  const held = { book: Promise.resolve(), edit: (name, bytes) => bytes };
  const server = createServer(async (request, response) => {
    const name = request.url.split("?")[0].replace("/some/where/", "") || "index.html";
    if (request.url.endsWith("/index.html"))
      return response.writeHead(308, { location: "./" }).end();
    if (name.startsWith("engine/full.")) await held.book;
    const bytes = await readFile(`dist/site/${name}`).then(
      (bytes) => held.edit(name, bytes),
      () => undefined,
    );
    served.set(name, bytes?.length ?? 0);
    response.writeHead(bytes ? 200 : 404, {
      "content-type": TYPES[extname(name)] ?? "application/octet-stream",
    });
    response.end(bytes);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = () => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${server.address().port}/some/where/`, stop, served, held };
}

const found = (name) => String(execSync(`command -v ${name}`)).trim();

export const launch = () =>
  chromium.launch({ executablePath: process.env.CHROMIUM ?? found("chromium") });

/** Playwright drives only a Firefox of its own making. */
export const launchFirefox = () =>
  puppeteer.launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX ?? found("firefox-esr"),
  });
