// Sits down at a table, and hands it to the table's page.

import { RemoteTable } from "../net/remote_table.js";
import { linkTo } from "../ui/widgets.js";
import { session } from "./session.js";

/** @type {RemoteTable | null} */
let opened = null;

/**
 * Sends a request that seats the visitor, and goes to that table. A visitor without a name becomes a guest.
 * @template {"create" | "seek" | "join" | "rematch"} Type
 * @param {Type} type
 * @param {Omit<Wire.Requests[Type], "type">} fields
 * @param {{replace?: boolean}} options `replace` leaves the present page out of the history.
 */
export async function openTable(type, fields, { replace = false } = {}) {
  await session.ensureName();
  opened = await RemoteTable.open(type, fields);
  const link = linkTo("table", opened.id);
  if (location.hash === link) dispatchEvent(new Event("hashchange"));
  else if (replace) location.replace(link);
  else location.assign(link);
}

/**
 * The table that `openTable` has just opened, if it is this one.
 * @param {string} id
 */
export function takeOpenedTable(id) {
  const table = opened?.id === id ? opened : null;
  opened = null;
  return table;
}
