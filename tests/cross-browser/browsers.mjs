// Starts Firefox and WebKit through WebDriver, behind a proxy that refuses everything, so that neither reaches the
// network. The drivers are named, so Selenium never looks for one to download.

import { once } from "node:events";
import { createServer } from "node:net";
import { Capabilities, WebDriver } from "selenium-webdriver";
import firefox from "selenium-webdriver/firefox.js";
import http from "selenium-webdriver/http/index.js";
import remote from "selenium-webdriver/remote/index.js";

/** @returns {Promise<object>} WebDriver's settings for a new proxy, which ends with the tests. */
async function closedProxy() {
  const server = createServer((socket) => socket.destroy()).listen(0, "127.0.0.1").unref();
  await once(server, "listening");
  const address = `127.0.0.1:${server.address().port}`;
  return { proxyType: "manual", httpProxy: address, sslProxy: address, noProxy: ["127.0.0.1"] };
}

/** @returns {Promise<WebDriver>} */
async function startFirefox() {
  const options = new firefox.Options().setBinary(process.env.FIREFOX).addArguments("-headless");
  options.setProxy(await closedProxy());
  options.setPreference("intl.accept_languages", "en");
  // Firefox would otherwise go round a proxy that fails, and look up names by itself.
  options.setPreference("network.proxy.failover_direct", false);
  options.setPreference("network.proxy.allow_bypass", false);
  options.setPreference("network.dns.disabled", true);
  return firefox.Driver.createSession(options, new firefox.ServiceBuilder("geckodriver").build());
}

/** @returns {Promise<WebDriver>} */
async function startWebKit() {
  // GTK prefers a desktop's Wayland to the display that the tests were given.
  const environment = { ...process.env, GDK_BACKEND: "x11", LANGUAGE: "en", LC_ALL: "C.UTF-8" };
  const service = new remote.DriverService.Builder("WebKitWebDriver").setLoopback(true).setEnvironment(environment).build();
  const executor = new http.Executor(new http.HttpClient(await service.start()));
  const capabilities = new Capabilities().setProxy(await closedProxy());
  return WebDriver.createSession(executor, capabilities, () => service.kill());
}

export const BROWSERS = { Firefox: startFirefox, WebKit: startWebKit };
