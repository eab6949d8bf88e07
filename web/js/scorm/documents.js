// The two documents that make a copy of the site a SCORM package.

/** @typedef {{ title: string, language: string, fragment: string, id: number, needsPython: boolean }} Assignment */

/** @param {string} text @returns {string} */
const escaped = (text) => text.replace(/\p{Cc}/gu, " ").replace(/[<>&"']/g, (letter) => `&#${letter.charCodeAt(0)};`);

/** @param {Assignment} assignment @returns {string} */
export function launchPage({ title, language, fragment }) {
  return `<!doctype html>
<html lang="${escaped(language)}">
<meta charset="utf-8" />
<meta name="viewport" content="width=device-width, initial-scale=1" />
<title>${escaped(title)}</title>
<style>
  html, body { height: 100%; margin: 0 }
  body { display: flex; flex-direction: column; font: 14px system-ui, sans-serif }
  p { margin: 0; padding: 8px 14px; background: #fff3d4; color: #1b2030 }
  iframe { flex: 1; border: 0 }
</style>
<p id="unheard" role="alert" hidden>No learning system is taking your score. Use Hand in, and send the file.
<span lang="ko">점수를 받는 학습 시스템이 없습니다. 제출 버튼으로 파일을 저장해 보내십시오.</span></p>
<iframe title="${escaped(title)}" data-fragment="${escaped(fragment)}"></iframe>
<script src="launch.js"></script>
</html>
`;
}

/** @param {Assignment} assignment @param {string[]} files @returns {string} */
export function manifest({ title, id }, files) {
  // SCORM 1.2 allows a title 200 characters.
  const name = escaped([...title].slice(0, 200).join(""));
  return `<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="tickscope-${id}" version="1" xmlns="http://www.imsproject.org/xsd/imscp_rootv1p1p2" xmlns:adlcp="http://www.adlnet.org/xsd/adlcp_rootv1p2">
  <metadata><schema>ADL SCORM</schema><schemaversion>1.2</schemaversion></metadata>
  <organizations default="course">
    <organization identifier="course">
      <title>${name}</title>
      <item identifier="lesson" identifierref="page"><title>${name}</title></item>
    </organization>
  </organizations>
  <resources>
    <resource identifier="page" type="webcontent" adlcp:scormtype="sco" href="launch.html">
${files.map((file) => `      <file href="${escaped(file)}"/>`).join("\n")}
    </resource>
  </resources>
</manifest>
`;
}
