<?xml version="1.0" encoding="UTF-8"?>
<rss version="2.0" xmlns:content="http://purl.org/rss/1.0/modules/content/">
  <channel>
    <title>Shipping Notes (fiction)</title>
    <link>https://shipping-notes.example/</link>
    <description>Written for Masthead's sample. The publisher, its stories and their figures are invented.</description>
    <language>en</language>
    <item>
      <title>We built our own lead scoring, then bought one</title>
      <link>https://shipping-notes.example/we-built-our-own-lead-scoring-then-bought-one</link>
      <guid>https://shipping-notes.example/we-built-our-own-lead-scoring-then-bought-one</guid>
      <pubDate>Fri, 18 Dec 2026 13:00:00 +0000</pubDate>
      <content:encoded><![CDATA[
        <p>We built a lead scoring prototype on an open source language model in 9 days, and abandoned it after 8 months
        in production. The model was never the problem, and it ranked signups slightly better than the vendor that
        replaced it.</p>
        <p>The upkeep was the problem. The CRM integration broke 14 times, mostly when somebody in sales renamed a
        field, and each repair took an engineer away from the product. The API of our data supplier changed twice
        without notice. Nobody noticed one outage for 12 days, during which every new lead was scored as poor.</p>
        <p>We tracked the engineering time and found that the free tool had cost about $46,000. The vendor charges
        $15,000 a year and repairs its own connectors.</p>
        <p>AI has made the first version of any internal tool cheap, which means that the build or buy decision now
        rests almost wholly on maintenance. We kept the one part that is particular to us, a prompt that reads product
        usage, and send its result to the vendor as a single field.</p>
        <p>A startup with a dedicated operations engineer might reach the opposite answer. We do not yet know what the
        vendor's price will be at renewal.</p>
        <p>Build the experiment yourself, so that you learn what you need. Decide who will own the automation in its
        second year before anybody depends on it.</p>
      ]]></content:encoded>
    </item>
    <item>
      <title>Founders should sell until the pitch stops changing</title>
      <link>https://shipping-notes.example/founders-should-sell-until-the-pitch-stops-changing</link>
      <guid>https://shipping-notes.example/founders-should-sell-until-the-pitch-stops-changing</guid>
      <pubDate>Thu, 17 Dec 2026 12:00:00 +0000</pubDate>
      <content:encoded><![CDATA[
        <p>We hired a sales leader as our eighth employee, and parted ways 7 months later with no new customers and
        $190,000 less in the bank. The failure belonged to the founders, who had hired somebody to repeat a sales
        process that did not yet exist.</p>
        <p>Our first 15 customers had each bought for a different reason. A founder could rewrite the pitch, the price
        and sometimes the product in the middle of a call. An executive from a large company could do none of that, and
        spent the time building a hiring plan and a forecast.</p>
        <p>The founders took every discovery call for the next year and kept a written record of each objection. After
        about 120 calls the record stopped growing, which we now treat as the plainest sign of product-market fit.</p>
        <p>We then hired 2 account executives in the same month and no manager. Hiring in pairs matters because one
        struggling seller tells a startup nothing about whether the person or the pitch is at fault. Both sellers
        reached quota in their second quarter.</p>
        <p>Our story is an anecdote from only one company, and a founder who hates selling may do better with early
        help. The year of calls also delayed two features that customers wanted.</p>
        <p>Write down why each of your last ten customers bought before you add sales headcount. Hire leadership when
        there is a team that needs leading.</p>
      ]]></content:encoded>
    </item>
    <item>
      <title>What our support agent really costs in production</title>
      <link>https://shipping-notes.example/what-our-support-agent-really-costs-in-production</link>
      <guid>https://shipping-notes.example/what-our-support-agent-really-costs-in-production</guid>
      <pubDate>Tue, 15 Dec 2026 11:00:00 +0000</pubDate>
      <content:encoded><![CDATA[
        <p>We shipped an LLM agent to answer billing questions in January, and it now resolves 58% of those tickets
        without a person. The demo took a weekend to build, and reaching acceptable reliability in production took four
        months.</p>
        <p>Inference is the small part of the bill, at $0.19 for each resolved ticket. Maintaining the evals and
        reviewing transcripts takes half of one engineer's time, which brings the true cost to $2.40 a ticket. A human
        answer costs us about $6.</p>
        <p>The worst failure came in April, when the agent promised refunds to 31 customers under a policy that we had
        withdrawn. The old policy was still on a forgotten help page. We removed the agent's access to free text about
        money, and it now reads prices and refund rules from the billing API.</p>
        <p>We learned that an AI agent is only as reliable as the documents behind it, because the model repeats a stale
        page with complete confidence. Cutting the prompt from 9,000 tokens to 2,000 improved both latency and
        accuracy.</p>
        <p>We have not measured whether customers who meet the agent churn at a different rate. A startup with fewer
        than 1,000 tickets a month would probably never recover the cost of the automation.</p>
        <p>Start with one narrow kind of question whose right answer lives in a database. Put the engineer's time into
        the build or buy sum from the first day.</p>
      ]]></content:encoded>
    </item>
    <item>
      <title>AI agents doubled our outbound meetings</title>
      <link>https://shipping-notes.example/ai-agents-doubled-our-outbound-meetings</link>
      <guid>https://shipping-notes.example/ai-agents-doubled-our-outbound-meetings</guid>
      <pubDate>Mon, 14 Dec 2026 09:00:00 +0000</pubDate>
      <content:encoded><![CDATA[
        <p>We replaced manual prospect research with an AI agent in June, and outbound meetings rose from 41 a month to
        86. Our startup sells scheduling software to dental clinics, with two people in sales and no budget for a
        third.</p>
        <p>The agent reads each clinic's website, checks the CRM for earlier contact, and drafts a cold email of under
        90 words. A person approves every draft before it is sent. Reply rates on outbound email climbed from 2.1% to
        4.4% over five months in production.</p>
        <p>The first prototype failed badly. The agent invented a second location for 12 clinics in its first week, and
        one owner complained in public. We built evals from 300 real drafts, and now no prompt change is shipped until
        it passes them. Inference costs $310 a month, and approving drafts takes 50 minutes a day.</p>
        <p>We found that AI agents beat people at outbound because an agent never skips the research on a Friday
        afternoon. Buyers did not seem to care who wrote the email, so long as the facts about their clinic were
        right.</p>
        <p>Our sample is small, and covers only one company selling to owners who read their own email. We do not yet
        know whether the agent's meetings turn into customers who renew.</p>
        <p>If you try an outbound agent, write the evals before you write the prompt. Keep a person on the send button
        until the agent has gone a full month without inventing a fact.</p>
      ]]></content:encoded>
    </item>
  </channel>
</rss>
