// Runs Khronos's validator on each file given, and fails on any error or warning.
const { readFileSync } = require("node:fs");
const { validateBytes } = require("gltf-validator");

for (const file of process.argv.slice(2)) {
  validateBytes(new Uint8Array(readFileSync(file))).then(({ issues }) => {
    console.log(`${file}: ${issues.numErrors} errors, ${issues.numWarnings} warnings`);
    for (const issue of issues.messages.filter(({ severity }) => severity < 2)) {
      console.error(`  ${issue.pointer}: ${issue.message}`);
      process.exitCode = 1;
    }
  });
}
