// Finds things by the role and the name that the browser itself computes, and waits as a user would.

import { By, error } from "selenium-webdriver";

const PATIENCE = 30_000;
// WebDriver tells an element's role but cannot search by it, so these narrow the elements to ask about.
const CANDIDATES = { button: "button", region: "section, [role=region]", radio: "input[type=radio]" };

/** @param {string} text @param {string | RegExp} expected */
const isNamed = (text, expected) => (expected instanceof RegExp ? expected.test(text) : text === expected);

/** Runs in the page. WebKit fails when asked for the name of a hidden element. */
const visible = (scope, selector) => [...scope.querySelectorAll(selector)].filter((element) => element.checkVisibility());

/** @param {import("selenium-webdriver").WebDriver} driver */
export function pageOf(driver) {
  const body = () => driver.findElement(By.css("body"));

  /** Tries until `attempt` gives something. The page may redraw or hide an element at any moment. */
  function until(attempt, complaint) {
    let refusal = "";
    const again = (cause) => {
      if (!(cause instanceof error.WebDriverError)) throw cause;
      refusal = cause;
    };
    return driver.wait(() => attempt().catch(again), PATIENCE, () => `${complaint()}\n${refusal}`);
  }

  async function lookFor(role, name, region) {
    const scope = region ? await lookFor("region", region) : await body();
    for (const element of scope ? await driver.executeScript(visible, scope, CANDIDATES[role]) : []) {
      if (isNamed((await element.getAccessibleName()).trim(), name) && (await element.getAriaRole()) === role) return element;
    }
    return null;
  }

  async function tryToClick(role, name, region) {
    const element = await lookFor(role, name, region);
    await element?.click();
    return element;
  }

  return {
    /** Clicks the control with this role and name, in the named region or anywhere. */
    click: (role, name, region) => until(() => tryToClick(role, name, region), () => `There is no ${role} named ${name}`),

    /**
     * Clicks a button that leads to another view, until that has the button `next`. Such a click removes what it hit,
     * so WebDriver's answer does not tell whether it went home.
     */
    follow(name, next) {
      const attempt = async () => {
        const arrived = await lookFor("button", next);
        if (!arrived) await tryToClick("button", name);
        return arrived;
      };
      return until(attempt, () => `The button ${name} did not lead to ${next}`);
    },

    /** Waits until the named region, or the page, shows text that matches. */
    shows(pattern, region) {
      let text = "";
      const attempt = async () => {
        const scope = region ? await lookFor("region", region) : await body();
        text = scope ? await driver.executeScript("return arguments[0].innerText", scope) : "";
        return pattern.test(text.replace(/\s+/g, " "));
      };
      return until(attempt, () => `Expected ${pattern} in ${region ?? "the page"}: ${text}`);
    },

    press: (key) => driver.actions().sendKeys(key).perform(),

    /** Gives a file to the control with this label. */
    pick: (label, path) => driver.findElement(By.xpath(`//label[normalize-space()="${label}"]//input[@type="file"]`)).sendKeys(path),
  };
}
