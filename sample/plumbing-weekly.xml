<?xml version="1.0" encoding="UTF-8"?>
<rss version="2.0" xmlns:content="http://purl.org/rss/1.0/modules/content/">
  <channel>
    <title>Plumbing Weekly (fiction)</title>
    <link>https://plumbing-weekly.example/</link>
    <description>Written for Masthead's sample. The publisher, its stories and their figures are invented.</description>
    <language>en</language>
    <item>
      <title>Three attribution models gave three different winners</title>
      <link>https://plumbing-weekly.example/three-attribution-models-gave-three-different-winners</link>
      <guid>https://plumbing-weekly.example/three-attribution-models-gave-three-different-winners</guid>
      <pubDate>Fri, 18 Dec 2026 10:00:00 +0000</pubDate>
      <content:encoded><![CDATA[
        <p>We ran three attribution models over the same 1,400 closed deals, and each model named a different marketing
        channel as the best. Search ads earned 41% of the credit under last touch, and 12% under first touch.</p>
        <p>The tracking underneath was thinner than any of the reports admitted. Only 55% of deals had any recorded
        visit before the first sales call, and the analytics tool filed the rest under direct traffic. The sync to the
        CRM also overwrote the original source whenever a contact filled in a second form.</p>
        <p>We then stopped all search ads in 4 of our 12 regions for eight weeks. Signups in those regions fell by 6%,
        far less than the last-touch report had implied. Most people who clicked an ad had been searching for our brand
        by name.</p>
        <p>Attribution reports are misleading as a guide to budget because they reward the channels that are easiest to
        track. A holdout experiment answers the question that the finance team is really asking, which is what would
        happen without the spending.</p>
        <p>The trial was short, and cannot tell us about effects that take longer than a quarter. Regions also differ in
        ways that we could only partly allow for.</p>
        <p>Make the original source field read-only in your CRM. Run one holdout on your largest campaign before you buy
        another attribution tool.</p>
      ]]></content:encoded>
    </item>
    <item>
      <title>We switched off a third of our sales tools</title>
      <link>https://plumbing-weekly.example/we-switched-off-a-third-of-our-sales-tools</link>
      <guid>https://plumbing-weekly.example/we-switched-off-a-third-of-our-sales-tools</guid>
      <pubDate>Thu, 17 Dec 2026 09:00:00 +0000</pubDate>
      <content:encoded><![CDATA[
        <p>We cancelled 13 of the 37 tools in our sales and marketing stack, and saved $212,000 a year with no
        measurable effect on revenue. The audit began when nobody could say which vendor was overwriting job titles in
        the CRM.</p>
        <p>Single sign-on records showed that 8 tools had fewer than five users a month. Another 5 tools duplicated a
        feature that the CRM had gained since we bought them. Several integrations still held full permissions under the
        accounts of people who had left.</p>
        <p>We turned off each tool's sync for 30 days before ending its contract. Only one pause caused a complaint,
        when a forgotten form tool proved to be feeding lead routing for a partner campaign. We kept that tool and gave
        it an owner.</p>
        <p>Tool sprawl costs more in data quality than in licences because every integration is another writer to the
        same fields. Sync errors fell by 70% after the cull, and the revenue operations team got back about a day each
        week.</p>
        <p>Lock-in was the unpleasant surprise. Two vendors offered no export of call notes, and a third had renewed
        itself for a year a week before we wrote. Login counts may not be a fair test of tools that work in the
        background.</p>
        <p>Put every renewal date and notice period in one calendar. Test the data export of any SaaS product before you
        sign for it.</p>
      ]]></content:encoded>
    </item>
    <item>
      <title>Usage billing leaks where the meter meets the invoice</title>
      <link>https://plumbing-weekly.example/usage-billing-leaks-where-the-meter-meets-the-invoice</link>
      <guid>https://plumbing-weekly.example/usage-billing-leaks-where-the-meter-meets-the-invoice</guid>
      <pubDate>Wed, 16 Dec 2026 15:00:00 +0000</pubDate>
      <content:encoded><![CDATA[
        <p>We compared raw product events with invoices at a company on usage-based pricing, and 3.7% of usage had never
        been billed. The gap was worth $410,000 of revenue a year, and no dashboard showed it.</p>
        <p>Most of the loss came from events that reached the data pipeline after the billing period had closed. A
        schema change in May also dropped the account number from one kind of event for 5 weeks. In the other direction,
        a webhook that retried on timeouts had charged 22 customers twice.</p>
        <p>Metering errors are worse than ordinary analytics errors because every one of them ends up on an invoice. One
        overcharged customer disputed a whole year of bills and held up a renewal for two months.</p>
        <p>The company gave each event a unique key, so that a duplicate is ignored, and agreed a written rule for late
        arrivals. A daily job now compares totals in the product, the data warehouse and the billing system. Unbilled
        usage fell to 0.2% within a quarter.</p>
        <p>The audit covered only one company, whose billing integration was built in a hurry. Recovering old charges
        proved impractical, and the finance team wrote them off.</p>
        <p>Reconcile one month of raw events against invoices before you launch a usage price. Give customers the same
        usage figures that the invoice is made from, updated every day.</p>
      ]]></content:encoded>
    </item>
    <item>
      <title>A winter morning with the estuary waders</title>
      <link>https://plumbing-weekly.example/a-winter-morning-with-the-estuary-waders</link>
      <guid>https://plumbing-weekly.example/a-winter-morning-with-the-estuary-waders</guid>
      <pubDate>Tue, 15 Dec 2026 11:00:00 +0000</pubDate>
      <content:encoded><![CDATA[
        <p>The best hour on a winter estuary comes just before high tide, when the rising water walks the birds towards
        you. On Sunday I sat on the sea wall from first light with a flask and a borrowed telescope.</p>
        <p>Dunlin came first, several hundred of them, stitching along the edge of the mud like a sewing machine. Behind
        them stood the curlews, probing slowly and now and then drawing out a worm with great care. A single grey plover
        kept apart from everyone, looking as mournful as it sounds.</p>
        <p>Waders share a shore by having bills of different lengths. A ringed plover picks from the surface, a redshank
        reaches a little deeper, and a godwit buries its whole face. One patch of mud can therefore feed a dozen species
        without much quarrelling.</p>
        <p>At about nine a peregrine crossed the channel, and every knot on the far bank went up at once. The flock
        turned from dark to silver and back as it twisted, with a noise like a wave drawing over shingle. The falcon
        left with nothing.</p>
        <p>Check the tide table before you go, and stay below the skyline once you arrive. Roosting birds need all their
        fat to get through a cold night, so keep dogs well away from the high-water line. Wear two more layers than
        seems reasonable.</p>
      ]]></content:encoded>
    </item>
    <item>
      <title>Duplicate accounts were eating our best leads</title>
      <link>https://plumbing-weekly.example/duplicate-accounts-were-eating-our-best-leads</link>
      <guid>https://plumbing-weekly.example/duplicate-accounts-were-eating-our-best-leads</guid>
      <pubDate>Mon, 14 Dec 2026 14:00:00 +0000</pubDate>
      <content:encoded><![CDATA[
        <p>We audited our CRM and found that 18% of company records were duplicates, most of them created by our own
        integrations. Lead routing had sent 260 enquiries from existing customers to new-business sellers in a single
        quarter.</p>
        <p>Four systems could create an account: the marketing platform, the billing system, the support desk and a data
        supplier. Each matched on a different field. A nightly sync then copied every duplicate into the data warehouse,
        where the analytics counted one customer as three.</p>
        <p>We made the CRM the only source of truth for accounts, and removed the other systems' permissions to create
        one. Every integration now looks up a shared account number through one webhook, and unmatched records wait in a
        queue for a person. The migration took 6 weeks and needed no new tool in the stack.</p>
        <p>Median time to answer a lead fell from 19 hours to 3 hours. Reported customer churn also changed, because 40
        supposedly lost accounts turned out to be live customers under another name.</p>
        <p>Cleaning duplicates without closing their source is wasted work, since data quality decays again within
        months. Matching on web domain may not work for franchises and public bodies, which still need a human
        decision.</p>
        <p>List every system that can create an account, and cut the list to one. Keep a log of merged records so that a
        wrong merge can be undone.</p>
      ]]></content:encoded>
    </item>
  </channel>
</rss>
