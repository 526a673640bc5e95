<?xml version="1.0" encoding="UTF-8"?>
<rss version="2.0" xmlns:content="http://purl.org/rss/1.0/modules/content/">
  <channel>
    <title>The Pipeline Ledger (fiction)</title>
    <link>https://pipeline-ledger.example/</link>
    <description>Written for Masthead's sample. The publisher, its stories and their figures are invented.</description>
    <language>en</language>
    <item>
      <title>The customer health scores that predicted nothing</title>
      <link>https://pipeline-ledger.example/the-customer-health-scores-that-predicted-nothing</link>
      <guid>https://pipeline-ledger.example/the-customer-health-scores-that-predicted-nothing</guid>
      <pubDate>Fri, 18 Dec 2026 10:00:00 +0000</pubDate>
      <content:encoded><![CDATA[
        <p>We compared customer health scores with actual renewals at 11 software companies, and 46% of the accounts
        that cancelled had been rated healthy a quarter earlier. At 3 of the companies the score was worse than a coin
        toss at predicting churn.</p>
        <p>Most of the scores leaned on logins, support tickets and survey answers. Heavy use proved misleading, since
        customers who are exporting their data to leave look very active. Quiet accounts with a working integration
        renewed year after year while showing red on the dashboard.</p>
        <p>The best single warning of churn was the departure of the executive who had signed the contract. Accounts
        that lost their sponsor cancelled at 3 times the rate of the rest, and none of the scores tracked it.</p>
        <p>Nobody checks a health score against outcomes because the team that reports the score is also judged by it.
        Customer success managers at two companies admitted to overriding red ratings before board meetings. The hidden
        cost is a revenue forecast that fails just when leadership is relying on it.</p>
        <p>The companies were self-selected, and firms that already doubted their scores were probably keener to take
        part. The finding may not hold for products sold by monthly subscription to individuals.</p>
        <p>Pull last year's scores for every account that you lost, and count how many were green. Stop reporting any
        retention signal that fails that test.</p>
      ]]></content:encoded>
    </item>
    <item>
      <title>Paying commission on renewal cut first-year churn</title>
      <link>https://pipeline-ledger.example/paying-commission-on-renewal-cut-first-year-churn</link>
      <guid>https://pipeline-ledger.example/paying-commission-on-renewal-cut-first-year-churn</guid>
      <pubDate>Wed, 16 Dec 2026 09:00:00 +0000</pubDate>
      <content:encoded><![CDATA[
        <p>A logistics software vendor moved a quarter of each sales commission to the customer's first renewal, and
        first-year churn fell from 24% to 15%. Leadership made the change after finding that 5 of its 30 sellers
        accounted for half of the lost revenue.</p>
        <p>The old compensation plan paid in full at signature. Sellers had every incentive to close customers who were
        a poor fit, and customer success managers inherited promises that the product could not keep. The new plan holds
        back part of the payment and adds a bonus for expansion.</p>
        <p>The change had a price. New bookings dropped by 11% in the first two quarters, and 4 sellers left for
        competitors that pay sooner. Hiring replacements took five months, and the budget for recruiting doubled.</p>
        <p>Net ARR growth was higher by the fourth quarter because retention gained more than new sales lost. The
        finance team puts the payback on the whole change at 14 months.</p>
        <p>An incentive plan decides which customers a company gets, which means that churn is often an org design
        problem with a product team taking the blame. The vendor also shipped a better onboarding flow that year, so we
        cannot separate the two effects cleanly.</p>
        <p>Compare churn by the seller who closed each account before you touch the compensation plan. Offer a
        guaranteed draw during the changeover, so that good sellers can afford to stay.</p>
      ]]></content:encoded>
    </item>
    <item>
      <title>A forecast built on buyer actions missed by less</title>
      <link>https://pipeline-ledger.example/a-forecast-built-on-buyer-actions-missed-by-less</link>
      <guid>https://pipeline-ledger.example/a-forecast-built-on-buyer-actions-missed-by-less</guid>
      <pubDate>Tue, 15 Dec 2026 15:00:00 +0000</pubDate>
      <content:encoded><![CDATA[
        <p>A payroll software company replaced its sales stages with buyer actions, and its quarterly forecast error
        fell from 22% to 8%. The company has $40 million of ARR and 55 account executives, and shared four quarters of
        figures with us.</p>
        <p>Under the old process a deal advanced when the seller did something, such as giving a demo or sending a
        proposal. Under the new process a deal advances only when the buyer does something that leaves a record in the
        CRM. Booking a security review counts, as does naming the executive who will sign the contract.</p>
        <p>The reported sales pipeline dropped by 35% on the day of the change. The revenue operations team had warned
        the board a month ahead, and the chief revenue officer still calls that meeting the worst of the year. Closed
        revenue for the quarter was unchanged.</p>
        <p>Buyer actions predict revenue better than seller activity because a hopeful seller can send a proposal to
        anyone. Managers also spent less of each forecast call arguing, since a deal either had the evidence or lacked
        it.</p>
        <p>Four quarters at only one company is a short record, and the market was calm throughout. The method may not
        work for small deals that close in a single call.</p>
        <p>Start by marking last quarter's lost deals with the last thing that each buyer did. Tell the board that the
        pipeline will shrink before you change the definitions.</p>
      ]]></content:encoded>
    </item>
    <item>
      <title>Seats plus usage is winning the pricing argument</title>
      <link>https://pipeline-ledger.example/seats-plus-usage-is-winning-the-pricing-argument</link>
      <guid>https://pipeline-ledger.example/seats-plus-usage-is-winning-the-pricing-argument</guid>
      <pubDate>Mon, 14 Dec 2026 13:00:00 +0000</pubDate>
      <content:encoded><![CDATA[
        <p>We surveyed 214 software companies about pricing, and 38% had added a usage-based charge to a per seat
        subscription in the past year. Only 6% had dropped seats altogether.</p>
        <p>Companies with a seat price plus usage reported median net revenue retention of 112%, against 101% for
        companies that charge by the seat alone. Companies on pure usage pricing reported the fastest expansion and the
        worst forecast accuracy, missing their quarterly revenue forecast by a median of 14%.</p>
        <p>Seat pricing is under strain because AI features raise the vendor's costs while reducing the number of people
        a customer needs. Gross margin fell by a median of 7 points at companies that bundled AI into an unchanged
        price.</p>
        <p>Buyers pushed back on uncertainty more than on price. Procurement stalled a deal over an uncapped bill at 44%
        of the companies with a usage charge. Contracts with a prepaid allowance and a hard cap closed about as quickly
        as plain seat contracts.</p>
        <p>The retention figures are self-reported, and the respondents are subscribers to a publication about revenue.
        The survey cannot tell whether hybrid pricing causes higher retention or whether healthier companies are the
        ones that dare to change.</p>
        <p>Run the new price as a shadow invoice for one quarter before any customer has to pay it. Show the board the
        margin on your heaviest accounts as well as the average.</p>
      ]]></content:encoded>
    </item>
  </channel>
</rss>
