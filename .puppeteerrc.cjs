// The browser is found or installed when it is first needed (scripts/setup/find-browser.ts).
module.exports = { skipDownload: true };
