import { describe, expect, test } from "vitest";
import { createJudge } from "../index.ts";

const judge = await createJudge({ kind: "rules" });
const check = (claim, text) => judge.check(claim, [{ id: "page", text }]);

const paper = `Sparse Routing for Small Models
We evaluate a new routing method on three benchmarks. The method improved accuracy by 4.2% over the baseline.
Latency fell from 120 ms to 95 ms. Training used 12,500 examples and took 6 hours. It did not reduce memory use.
The work was led by Mira Okafor at Lindqvist Labs, who called it "a modest but reliable gain".`;

const report = `Norvale reported revenue of $3.4 billion in the third quarter of 2023, up 12% from a year earlier.
Operating costs fell 7%. The company employs 8,200 people in 14 countries. Its rival Brightline grew 30%.
Norvale acquired Tessel on March 5, 2021. COVID-19 closed two plants. The board may raise the dividend.`;

const chinese =
  "新方法使模型的准确率提高了4.2%。实验使用了1.25万个样本。该方法没有降低延迟。2023年第三季度，公司营收为34亿元，成本下降7%。";

const table = `Model: Falcon; Accuracy (%): 81.2; Latency (ms): 40
Model: Heron; Accuracy (%): 77.9; Latency (ms): 22
Region: North; 2022: 1,400; 2023: 1,650`;

const trial = `Side effects were reported by 12% of the treatment group and 9% of the placebo group.
Gross margin was 61.5%, compared with 58.0% in Q3 2023. 北京的用户有300万人，上海的用户有250万人。`;

const cases = {
  supported: [
    ["The repair took half an hour.", "The repair took 30 minutes."],
    [paper, "**Key Finding:** accuracy improved by 4.2%."],
    [table, "Falcon has an accuracy of 81.2%."],
    [table, "The North region had 1,650 in 2023."],
    [trial, "9% of the placebo group reported side effects."],
    [trial, "上海有250万用户。"],
    [paper, "Training used 12,500 examples and took six hours."],
    [paper, "The method improved accuracy by 4.2% over the baseline."],
    [paper, "Accuracy improved by 4.2 percent."],
    [paper, "The study found that the new method raised accuracy by 4,2 %."],
    [paper, "Summary: the routing method improves accuracy by about 4%."],
    [paper, "The approach achieved a 4.2% improvement in accuracy."],
    [paper, "Training used 12.5k examples."],
    [paper, "Training took six hours."],
    [paper, "Training took 360 minutes."],
    [paper, "Latency dropped to 95 ms, and accuracy rose by 4.2%."],
    [paper, "It didn't reduce memory use."],
    [paper, 'Okafor called it "a modest but reliable gain".'],
    [report, "Norvale's Q3 2023 revenue was $3.4bn."],
    [report, "Revenue rose 12% to $3,400 million."],
    [report, "Norvale employs more than 8,000 people."],
    [report, "Tessel was acquired by Norvale on 2021-03-05."],
    [report, "COVID-19 closed 2 plants."],
    [chinese, "准确率提升了百分之4.2。"],
    [chinese, "模型准确率提高了百分之四点二"],
    [chinese, "实验使用了12,500个样本。"],
    [chinese, "2023年三季度公司营收达34亿元。"],
    ["Die Genauigkeit stieg um 4,2 %.", "Die Genauigkeit stieg um 4.2%"],
    ["Точность выросла на 4,2%. Это всё.", "Точность выросла на 4,2%."],
  ],
  contradicted: [
    ["Monday: 9:00-17:00\nTuesday: 9:00-13:00\nWednesday: 9:00-17:00", "It is open 9 am to 5 pm, Monday to Wednesday."],
    ["The fee is $5 per month.", "The fee is $5 a year."],
    ["48% of voters support the plan; 31% oppose it.", "31% of voters support the plan."],
    ["There is no evidence that the drug causes cancer.", "The drug causes cancer."],
    [table, "Heron's latency is 40 ms."],
    [table, "The North region had 1,400 in 2023."],
    [trial, "12% of the placebo group reported side effects."],
    [trial, "Gross margin was 61.5% in Q3 2023."],
    [trial, "上海的用户有300万人。"],
    [paper, "Accuracy doubled."],
    [paper, "The work was led by Mira Jones."],
    [paper, "The method improved accuracy by 42%."],
    [paper, "Accuracy improved by about 10%."],
    [paper, "Accuracy fell by 4.2%."],
    [paper, "Accuracy improved to 4.2%."],
    [paper, "The method did not improve accuracy."],
    [paper, "The method reduced memory use."],
    [paper, "Latency fell from 95 ms to 120 ms."],
    [paper, "Training took 6 days."],
    [paper, "The work was led by Jonas Weber at Lindqvist Labs."],
    [report, "Norvale reported revenue of $3.4 million."],
    [report, "Norvale reported revenue of €3.4 billion."],
    [report, "Norvale reported revenue of $3.4 billion in Q2 2023."],
    [report, "Operating costs fell 12%."],
    [report, "Operating costs rose 7%."],
    [report, "Tessel acquired Norvale."],
    [report, "The company employs 14 people in 8,200 countries."],
    [report, "Norvale acquired Tessel on March 6, 2021."],
    [report, "Norvale acquired Tessel in 2023."],
    [chinese, "新方法使准确率提高了42%。"],
    [chinese, "准确率下降了4.2%。"],
    [chinese, "该方法降低了延迟。"],
    [chinese, "公司营收为34万元。"],
    [chinese, "成本下降4.2%。"],
    ["The margin was -3% in May.", "The margin was 3% in May."],
    ["The town has under 500 residents.", "The town has over 500 residents."],
    [paper, "Recommend adopting sparse routing: it improved accuracy by 42%."],
  ],
  unsupported: [
    [paper, "The method improved accuracy by 4.2% on a dataset of 50,000 samples."],
    [paper, "The method improved recall by 4.2%."],
    [paper, "The method was deployed at Google."],
    [paper, 'Okafor called it "a revolution in machine learning".'],
    [paper, "Volcanic soil makes coffee plants yield sweeter beans."],
    [report, "Customer churn was 30%."],
    [chinese, "该方法已在500家医院部署。"],
  ],
  unverifiable: [
    ["Monday: 9:00-17:00\nTuesday: 9:00-17:00\nSunday: 9:00-13:00", "It is open 9 am to 5 pm, Monday to Tuesday."],
    ["Guests gave the hotel 4.5 stars.", "Guests gave the hotel 4.5 stars out of 5."],
    ["Only 3 of the 20 sites met the target.", "20 sites met the target."],
    ["Critics claimed that the bridge is unsafe.", "The bridge is unsafe."],
    [paper, "Recommendation: pilot the approach with 3 customer teams."],
    [paper, "Further investigation is needed before committing engineering resources."],
    ["Tea is cheaper than coffee.", "Coffee is more expensive than tea."],
    [paper, "We should adopt this approach across the whole Platform organisation as soon as practical."],
    [paper, "Recommend a 2-week pilot."],
    [paper, "Recommend adopting SparseNet: the method improved accuracy by 4.2%."],
    [paper, "This is exciting."],
    [paper, "Latency fell by 25 ms."],
    [report, "The board raised the dividend."],
    [chinese, "建议尽快采用该方法。"],
    [chinese, "Accuracy improved by 4.2% with the novel technique on every single benchmark."],
    ["", "Accuracy improved by 4.2%."],
    [paper, " "],
  ],
};

describe.each(Object.entries(cases))("%s", (verdict, rows) => {
  test.each(rows.map(([source, claim]) => [claim, source]))("%s", async (claim, source) => {
    const finding = await check(claim, source);
    expect(finding.verdict, finding.reason).toBe(verdict);
    expect(finding.suspect).toBe(verdict === "contradicted" || verdict === "unsupported");
  });
});

test("a contradiction names both figures and points at them", async () => {
  const { reason, parts, judge } = await check("It improved accuracy by 42%.", paper);
  const [{ text, passage, claimSpan, passageSpan, evidenceId }] = parts;
  expect([reason, judge, evidenceId]).toEqual(["the claim says 42%, the source says 4.2%", "rules/1", "page"]);
  expect(passage).toBe("The method improved accuracy by 4.2% over the baseline.");
  expect(text.slice(claimSpan.start, claimSpan.end)).toBe("42%");
  expect(passage.slice(passageSpan.start, passageSpan.end)).toBe("4.2%");
});

test("each part of a compound claim gets its own evidence", async () => {
  const { parts } = await judge.check("Accuracy improved by 4.2%, and operating costs fell 9%.", [
    { id: "paper", text: paper },
    { id: "report", text: report },
  ]);
  expect(parts.map(({ verdict, evidenceId }) => [verdict, evidenceId])).toEqual([
    ["supported", "paper"],
    ["contradicted", "report"],
  ]);
});
