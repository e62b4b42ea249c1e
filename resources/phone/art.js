// Dresses the page in the host's cards and colours. Until they come, and if they never do, cards are plain.

/**
 * @typedef {object} Art
 * @property {Record<string, string>} sheets
 * @property {{across: number, down: number, sides: string[]}} grid
 * @property {Record<string, string>} colours
 */

const ASK_AGAIN = 500;
const root = document.documentElement;
let isFetching = false;

/** Cheap when nothing has changed. @param {string} secret */
export async function refreshArt(secret) {
  if (isFetching) return;
  isFetching = true;
  try {
    const ask = () => fetch("art.json", { headers: { "X-Table": secret } });
    let reply = await ask();
    while (reply.status === 202) {
      await new Promise((wake) => setTimeout(wake, ASK_AGAIN));
      reply = await ask();
    }
    if (reply.status === 200) await wear(await reply.json());
  } catch {
    // It is asked for again with the next round or connection.
  } finally {
    isFetching = false;
  }
}

/** @param {Art} art */
async function wear({ sheets, grid, colours }) {
  await Promise.all(Object.values(sheets).map(load));
  for (const [name, colour] of Object.entries(colours)) root.style.setProperty(`--${name}`, colour);
  for (const [name, address] of Object.entries(sheets)) root.style.setProperty(`--${name}`, `url("${address}")`);
  root.style.setProperty("--sheet-size", `${grid.across * 100}% ${grid.down * 100}%`);
  grid.sides.forEach((side, place) => {
    const [column, line] = [place % grid.across, Math.floor(place / grid.across)];
    root.style.setProperty(`--at-${side}`, `${(column * 100) / (grid.across - 1)}% ${(line * 100) / (grid.down - 1)}%`);
  });
  document.querySelector("meta[name=theme-color]")?.setAttribute("content", colours.well);
  root.classList.add("dressed");
}

/** @param {string} address */
function load(address) {
  return new Promise((onload, onerror) => Object.assign(new Image(), { onload, onerror, src: address }));
}
