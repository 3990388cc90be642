// The entry point: connects, draws the header, and shows the page that the address names.

import { startHeader } from "./app/header.js";
import { startInvitations } from "./app/invitations.js";
import { startRouter } from "./app/router.js";
import { session } from "./app/session.js";
import { applyTheme } from "./app/settings.js";

applyTheme();
startHeader();
startInvitations();
startRouter();
session.connect();
