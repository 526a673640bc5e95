AWSTemplateFormatVersion: "2010-09-09"
Transform: AWS::Serverless-2016-10-31
Description: Masthead turns a week of feeds into a debated, reviewed newsletter draft.

# No secret passes through this template. The functions read them from SSM, under the path in the output `Secrets`.
Parameters:
  SendDay:
    Description: The day on which the draft is made.
    Type: String
    AllowedValues: [MON, TUE, WED, THU, FRI, SAT, SUN]
    Default: FRI
  Timezone:
    Description: The curator's time zone, as in Europe/London.
    Type: String
    Default: UTC
  IngestHour:
    Description: The hour at which the feeds are read on weekdays. Avoid 0 to 2, which daylight saving can skip.
    Type: Number
    MinValue: 0
    MaxValue: 23
    Default: 7
  DraftHour:
    Description: The hour at which the panel sits on the send day. What is marked later carries to the next week.
    Type: Number
    MinValue: 0
    MaxValue: 23
    Default: 10
  Panel:
    Description: The panel's folder under personas/.
    Type: String
    AllowedPattern: "[A-Za-z0-9_-]+"
    Default: newsletter
  Model:
    Description: As for --model.
    Type: String
    MinLength: 1
    Default: claude
  ClaudeWorkspace:
    Description: As for ANTHROPIC_WORKSPACE_ID, for a key that belongs to an organisation.
    Type: String
    Default: ""
  ClaudeAwsWorkspace:
    Description: As for ANTHROPIC_AWS_WORKSPACE_ID. This AWS account then pays for Claude, with no key.
    Type: String
    AllowedPattern: "[A-Za-z0-9_-]*"
    Default: ""
  OpenaiUrl:
    Description: The base address of an OpenAI-compatible server, if a model needs one.
    Type: String
    Default: ""
  RunBudget:
    Description: The dollars that one run may spend on models.
    Type: Number
    MinValue: 0
    Default: 25
  DayBudget:
    Description: The dollars that one day's classification may spend.
    Type: Number
    MinValue: 0
    Default: 2
  Prices:
    Description: As for MASTHEAD_PRICES, for a model that Masthead has no price for.
    Type: String
    AllowedPattern: '(\{.*\})?'
    Default: ""
  CallSeconds:
    Description: As for MASTHEAD_CALL_SECONDS. Empty for the usual.
    Type: String
    AllowedPattern: "([1-9][0-9]?|[1-7][0-9]{2})?"
    ConstraintDescription: must be under 800, since a function has 900 seconds
    Default: ""
  Concurrency:
    Description: As for MASTHEAD_CONCURRENCY. Empty for the usual.
    Type: String
    AllowedPattern: "([1-9][0-9]*)?"
    Default: ""
  ContextTokens:
    Description: As for MASTHEAD_CONTEXT_TOKENS. Empty for the usual.
    Type: String
    AllowedPattern: "([1-9][0-9]*)?"
    Default: ""
  Memory:
    Description: Megabytes for the functions that read pages or answer you. A new account may be held to 512; 1769 buys a whole processor.
    Type: Number
    MinValue: 512
    MaxValue: 10240
    Default: 512
  AlarmEmail:
    Description: Who is told of an alarm. AWS mails this address a link to confirm.
    Type: String
    Default: ""
  SlackChannel:
    Description: The channel's id, as in C0123456789. Without one, the stack has no Slack.
    Type: String
    AllowedPattern: "([CG][A-Z0-9]+)?"
    ConstraintDescription: must be a channel's id, as in C0123456789, and not its name
    Default: ""
  SlackCurators:
    Description: The member ids of those whose marks count, with commas between.
    Type: String
    AllowedPattern: "([UW][A-Z0-9]+(, ?[UW][A-Z0-9]+)*)?"
    ConstraintDescription: must be member ids, as in U0123456789,U0987654321
    Default: ""
  SlackDigestSize:
    Description: The most articles that are posted in a day.
    Type: Number
    MinValue: 0
    MaxValue: 50
    Default: 15
  Desk:
    Description: Whether the desk is on the web. `masthead desk --stack NAME` then gives a link that signs you in.
    Type: String
    AllowedValues: ["on", "off"]
    Default: "off"

Rules:
  SlackNeedsACurator:
    RuleCondition: !Not [!Equals [!Ref SlackChannel, ""]]
    Assertions:
      - Assert: !Not [!Equals [!Ref SlackCurators, ""]]
        AssertDescription: With SlackChannel, give SlackCurators too.

Conditions:
  HasSlack: !Not [!Equals [!Ref SlackChannel, ""]]
  HasDesk: !Equals [!Ref Desk, "on"]
  HasClaudeWorkspace: !Not [!Equals [!Ref ClaudeWorkspace, ""]]
  HasClaudeOnAws: !Not [!Equals [!Ref ClaudeAwsWorkspace, ""]]
  HasPrices: !Not [!Equals [!Ref Prices, ""]]
  HasAlarmEmail: !Not [!Equals [!Ref AlarmEmail, ""]]

# No function reserves concurrency, which fails to deploy on a new account's limit of 10.
Globals:
  Function:
    Runtime: python3.13
    Architectures: [arm64]
    Handler: app.handler
    MemorySize: 512
    Timeout: 900
    Layers: [!Ref CoreLayer, !Ref PersonasLayer]
    LoggingConfig:
      LogGroup: !Ref Logs
    Environment:
      Variables:
        MASTHEAD_TABLE: !Ref Table
        MASTHEAD_SECRETS: !Sub /masthead/${AWS::StackName}
        MASTHEAD_TIMEZONE: !Ref Timezone
        MASTHEAD_PANEL: !Ref Panel
        MASTHEAD_MODEL: !Ref Model
        MASTHEAD_RUN_BUDGET: !Ref RunBudget
        MASTHEAD_DAY_BUDGET: !Ref DayBudget
        MASTHEAD_PRICES: !Ref Prices
        MASTHEAD_CALL_SECONDS: !Ref CallSeconds
        MASTHEAD_CONCURRENCY: !Ref Concurrency
        MASTHEAD_CONTEXT_TOKENS: !Ref ContextTokens
        MASTHEAD_SLACK_CHANNEL: !Ref SlackChannel
        MASTHEAD_SLACK_CURATORS: !Ref SlackCurators
        MASTHEAD_SLACK_DIGEST_SIZE: !Ref SlackDigestSize
        ANTHROPIC_WORKSPACE_ID: !Ref ClaudeWorkspace
        ANTHROPIC_AWS_WORKSPACE_ID: !Ref ClaudeAwsWorkspace
        OPENAI_BASE_URL: !Ref OpenaiUrl

Resources:
  # ---- Data, code and logs

  Table:
    Type: AWS::DynamoDB::Table
    DeletionPolicy: Retain
    UpdateReplacePolicy: Retain
    Properties:
      BillingMode: PAY_PER_REQUEST
      AttributeDefinitions:
        - {AttributeName: pk, AttributeType: S}
        - {AttributeName: sk, AttributeType: S}
      KeySchema:
        - {AttributeName: pk, KeyType: HASH}
        - {AttributeName: sk, KeyType: RANGE}
      PointInTimeRecoverySpecification:
        PointInTimeRecoveryEnabled: true

  CoreLayer:
    Type: AWS::Serverless::LayerVersion
    Metadata:
      BuildMethod: makefile
      BuildArchitecture: arm64
    Properties:
      LayerName: !Sub ${AWS::StackName}-core
      ContentUri: layers/core
      CompatibleRuntimes: [python3.13]
      CompatibleArchitectures: [arm64]
      RetentionPolicy: Delete

  PersonasLayer:
    Type: AWS::Serverless::LayerVersion
    Properties:
      LayerName: !Sub ${AWS::StackName}-personas
      ContentUri: personas
      RetentionPolicy: Delete

  Logs:
    Type: AWS::Logs::LogGroup
    Properties:
      RetentionInDays: 30

  # ---- The day

  IngestFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/ingest
      MemorySize: !Ref Memory
      Policies: [!Ref UseTable, !Ref DeleteItems, !Ref ReadModelKeys, !Ref ReadSourceKeys, !Ref ReadSlackToken]
      EventInvokeConfig:
        MaximumRetryAttempts: 0  # a broken morning is told once, and the next one takes up what it left
        DestinationConfig:
          OnFailure: {Type: SQS, Destination: !GetAtt DeadLetters.Arn}
      Events:
        Weekdays:
          Type: ScheduleV2
          Properties:
            Name: !Sub ${AWS::StackName}-weekdays
            ScheduleExpression: !Sub cron(0 ${IngestHour} ? * MON-FRI *)
            ScheduleExpressionTimezone: !Ref Timezone
            Input: "{}"
            RetryPolicy: {MaximumRetryAttempts: 5, MaximumEventAgeInSeconds: 3600}
            DeadLetterConfig: {Arn: !GetAtt DeadLetters.Arn}
        Weekends:  # an alarm knows no calendar, so a day off reports in too
          Type: ScheduleV2
          Properties:
            Name: !Sub ${AWS::StackName}-weekends
            ScheduleExpression: !Sub cron(0 ${IngestHour} ? * SAT,SUN *)
            ScheduleExpressionTimezone: !Ref Timezone
            Input: '{"day_off": true}'
            RetryPolicy: {MaximumRetryAttempts: 5, MaximumEventAgeInSeconds: 3600}
            DeadLetterConfig: {Arn: !GetAtt DeadLetters.Arn}

  # ---- The week

  Week:
    Type: AWS::Serverless::StateMachine
    Properties:
      Name: !Sub ${AWS::StackName}-week  # so that its own functions can be given its ARN without a cycle
      DefinitionUri: statemachine/week.asl.json
      DefinitionSubstitutions:
        Prepare: !GetAtt PrepareFunction.Arn
        Evaluate: !GetAtt EvaluateFunction.Arn
        RollCall: !GetAtt RollCallFunction.Arn
        CloseReading: !GetAtt CloseReadingFunction.Arn
        Shortlist: !GetAtt ShortlistFunction.Arn
        Threads: !GetAtt ThreadsFunction.Arn
        QuickTakes: !GetAtt QuickTakesFunction.Arn
        Frame: !GetAtt FrameFunction.Arn
        Challenge: !GetAtt ChallengeFunction.Arn
        Thesis: !GetAtt ThesisFunction.Arn
        Picks: !GetAtt PicksFunction.Arn
        Draft: !GetAtt DraftFunction.Arn
        Edit: !GetAtt EditFunction.Arn
        Review: !GetAtt ReviewFunction.Arn
        Publish: !GetAtt PublishFunction.Arn
        RecordFailure: !GetAtt RecordFailureFunction.Arn
        Announce: !GetAtt AnnounceFunction.Arn
      Policies:
        - Statement:
            - Effect: Allow
              Action: lambda:InvokeFunction
              Resource:
                - !GetAtt PrepareFunction.Arn
                - !GetAtt EvaluateFunction.Arn
                - !GetAtt RollCallFunction.Arn
                - !GetAtt CloseReadingFunction.Arn
                - !GetAtt ShortlistFunction.Arn
                - !GetAtt ThreadsFunction.Arn
                - !GetAtt QuickTakesFunction.Arn
                - !GetAtt FrameFunction.Arn
                - !GetAtt ChallengeFunction.Arn
                - !GetAtt ThesisFunction.Arn
                - !GetAtt PicksFunction.Arn
                - !GetAtt DraftFunction.Arn
                - !GetAtt EditFunction.Arn
                - !GetAtt ReviewFunction.Arn
                - !GetAtt PublishFunction.Arn
                - !GetAtt RecordFailureFunction.Arn
                - !GetAtt AnnounceFunction.Arn
      Events:
        SendDay:
          Type: ScheduleV2
          Properties:
            Name: !Sub ${AWS::StackName}-send-day
            ScheduleExpression: !Sub cron(0 ${DraftHour} ? * ${SendDay} *)
            ScheduleExpressionTimezone: !Ref Timezone
            Input: "{}"
            RetryPolicy: {MaximumRetryAttempts: 5, MaximumEventAgeInSeconds: 3600}
            DeadLetterConfig: {Arn: !GetAtt DeadLetters.Arn}

  PrepareFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/prepare
      Policies: [!Ref UseTable, !Ref DeleteItems, !Ref ReadModelKeys, !Ref DescribeExecutions]

  EvaluateFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/evaluate
      Policies: [!Ref UseTable, !Ref ReadModelKeys]

  RollCallFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/roll_call
      Policies: [!Ref UseTable, !Ref DeleteItems]

  CloseReadingFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/close_reading
      Policies: [!Ref UseTable, !Ref DeleteItems, !Ref ReadModelKeys]

  ShortlistFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/shortlist
      Policies: [!Ref UseTable]

  ThreadsFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/threads
      Policies: [!Ref UseTable, !Ref ReadModelKeys]

  QuickTakesFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/quick_takes
      Policies: [!Ref UseTable, !Ref ReadModelKeys]

  FrameFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/frame
      Policies: [!Ref UseTable, !Ref ReadModelKeys]

  ChallengeFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/challenge
      Policies: [!Ref UseTable, !Ref ReadModelKeys]

  ThesisFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/thesis
      Policies: [!Ref UseTable, !Ref ReadModelKeys]

  PicksFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/picks
      Policies: [!Ref UseTable, !Ref ReadModelKeys]

  DraftFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/draft
      Policies: [!Ref UseTable, !Ref ReadModelKeys]

  EditFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/edit
      Policies: [!Ref UseTable, !Ref ReadModelKeys]

  ReviewFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/review
      Policies: [!Ref UseTable, !Ref ReadModelKeys]

  PublishFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/publish
      Policies: [!Ref UseTable]

  RecordFailureFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/record_failure
      Policies: [!Ref UseTable]

  AnnounceFunction:
    Type: AWS::Serverless::Function
    Properties:
      CodeUri: functions/announce
      Policies: [!Ref UseTable, !Ref DeleteItems, !Ref ReadSlackToken]
      Environment:
        Variables:
          MASTHEAD_API_URL: !If [HasSlack, !Sub "https://${Api}.execute-api.${AWS::Region}.${AWS::URLSuffix}", ""]

  # ---- Slack

  Api:
    Type: AWS::Serverless::HttpApi
    Condition: HasSlack
    Properties:
      DefaultRouteSettings: {ThrottlingRateLimit: 10, ThrottlingBurstLimit: 25}  # it is public

  SlackFunction:
    Type: AWS::Serverless::Function
    Condition: HasSlack
    Properties:
      CodeUri: functions/slack
      MemorySize: !Ref Memory
      Timeout: 25
      Policies:
        - !Ref UseTable
        - Statement:
            - Effect: Allow
              Action: ssm:GetParameter
              Resource: !Sub arn:${AWS::Partition}:ssm:${AWS::Region}:${AWS::AccountId}:parameter/masthead/${AWS::StackName}/slack-signing-secret
            - Effect: Allow
              Action: lambda:InvokeFunction
              Resource: !Sub arn:${AWS::Partition}:lambda:${AWS::Region}:${AWS::AccountId}:function:${AWS::StackName}-slack-worker
      Environment:
        Variables:
          MASTHEAD_ERRAND_FUNCTION: !Sub ${AWS::StackName}-slack-worker
      Events:
        Slack:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: POST, Path: /slack}
        Pages:
          Type: HttpApi
          Properties: {ApiId: !Ref Api, Method: GET, Path: "/pages/{token}/{name}"}

  SlackWorkerFunction:
    Type: AWS::Serverless::Function
    Condition: HasSlack
    Properties:
      FunctionName: !Sub ${AWS::StackName}-slack-worker  # it knows the API, which knows the function that calls it
      CodeUri: functions/slack_worker
      MemorySize: !Ref Memory
      Policies:
        - !Ref UseTable
        - !Ref DeleteItems
        - !Ref ReadModelKeys
        - !Ref ReadSlackToken
        - !Ref ReadDeliveryKeys
        - !Ref DescribeExecutions
        - Statement:
            - Effect: Allow
              Action: states:StartExecution
              Resource: !Ref Week
      Environment:
        Variables:
          MASTHEAD_STATE_MACHINE: !Ref Week
          MASTHEAD_API_URL: !Sub https://${Api}.execute-api.${AWS::Region}.${AWS::URLSuffix}
          MASTHEAD_DESK_URL: !If [HasDesk, !Sub "https://${DeskApi}.execute-api.${AWS::Region}.${AWS::URLSuffix}", ""]
      EventInvokeConfig:
        MaximumRetryAttempts: 2
        DestinationConfig:
          OnFailure: {Type: SQS, Destination: !GetAtt DeadLetters.Arn}

  # ---- The desk

  DeskApi:
    Type: AWS::Serverless::HttpApi
    Condition: HasDesk
    Properties:
      DefaultRouteSettings: {ThrottlingRateLimit: 20, ThrottlingBurstLimit: 50}  # it is public

  DeskFunction:
    Type: AWS::Serverless::Function
    Condition: HasDesk
    Properties:
      CodeUri: functions/desk
      MemorySize: !Ref Memory
      Timeout: 29
      Policies:
        - !Ref UseTable
        - !Ref DeleteItems
        - !Ref ReadSourceKeys
        - !Ref DescribeExecutions
        - Statement:
            - Effect: Allow
              Action: lambda:InvokeFunction
              Resource: !GetAtt DeskWorkerFunction.Arn
      Environment:
        Variables:
          MASTHEAD_STATE_MACHINE: !Ref Week
          MASTHEAD_DESK_WORKER: !Ref DeskWorkerFunction
      Events:
        Pages:
          Type: HttpApi
          Properties: {ApiId: !Ref DeskApi}

  DeskWorkerFunction:
    Type: AWS::Serverless::Function
    Condition: HasDesk
    Properties:
      CodeUri: functions/desk_worker
      MemorySize: !Ref Memory
      Policies:
        - !Ref UseTable
        - !Ref DeleteItems
        - !Ref ReadModelKeys
        - !Ref ReadSourceKeys
        - !Ref ReadDeliveryKeys
        - !Ref DescribeExecutions
        - Statement:
            - Effect: Allow
              Action: states:StartExecution
              Resource: !Ref Week
      Environment:
        Variables:
          MASTHEAD_STATE_MACHINE: !Ref Week
      EventInvokeConfig:
        MaximumRetryAttempts: 0  # the desk shows a failure, and the curator chooses whether to try again
        DestinationConfig:
          OnFailure: {Type: SQS, Destination: !GetAtt DeadLetters.Arn}

  # ---- What a function may do. Each has a role of its own, with the few of these that it needs.

  UseTable:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: [dynamodb:GetItem, dynamodb:PutItem, dynamodb:Query]
            Resource: !GetAtt Table.Arn

  DeleteItems:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: dynamodb:DeleteItem
            Resource: !GetAtt Table.Arn

  ReadModelKeys:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: ssm:GetParameter
            Resource:
              - !Sub arn:${AWS::Partition}:ssm:${AWS::Region}:${AWS::AccountId}:parameter/masthead/${AWS::StackName}/anthropic-api-key
              - !Sub arn:${AWS::Partition}:ssm:${AWS::Region}:${AWS::AccountId}:parameter/masthead/${AWS::StackName}/openai-api-key
          - !If
            - HasClaudeOnAws
            - Effect: Allow
              Action: aws-external-anthropic:CreateInference
              Resource: !Sub arn:${AWS::Partition}:aws-external-anthropic:${AWS::Region}:${AWS::AccountId}:workspace/${ClaudeAwsWorkspace}
            - !Ref AWS::NoValue
          - !If
            - HasClaudeOnAws
            - Effect: Allow  # the service asks for a token in the function's name, and these take no resource
              Action: [sts:GetWebIdentityToken, sts:TagGetWebIdentityToken]
              Resource: "*"
              Condition:
                StringEquals: {"aws:CalledViaLast": aws-external-anthropic.amazonaws.com}
            - !Ref AWS::NoValue

  ReadSourceKeys:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: ssm:GetParameter
            Resource:
              - !Sub arn:${AWS::Partition}:ssm:${AWS::Region}:${AWS::AccountId}:parameter/masthead/${AWS::StackName}/imap-*
              - !Sub arn:${AWS::Partition}:ssm:${AWS::Region}:${AWS::AccountId}:parameter/masthead/${AWS::StackName}/readwise-token

  ReadDeliveryKeys:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: ssm:GetParameter
            Resource:
              - !Sub arn:${AWS::Partition}:ssm:${AWS::Region}:${AWS::AccountId}:parameter/masthead/${AWS::StackName}/buttondown-*
              - !Sub arn:${AWS::Partition}:ssm:${AWS::Region}:${AWS::AccountId}:parameter/masthead/${AWS::StackName}/ghost-*
              - !Sub arn:${AWS::Partition}:ssm:${AWS::Region}:${AWS::AccountId}:parameter/masthead/${AWS::StackName}/kit-*
              - !Sub arn:${AWS::Partition}:ssm:${AWS::Region}:${AWS::AccountId}:parameter/masthead/${AWS::StackName}/mailchimp-*

  ReadSlackToken:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: ssm:GetParameter
            Resource: !Sub arn:${AWS::Partition}:ssm:${AWS::Region}:${AWS::AccountId}:parameter/masthead/${AWS::StackName}/slack-bot-token

  DescribeExecutions:
    Type: AWS::IAM::ManagedPolicy
    Properties:
      PolicyDocument:
        Version: "2012-10-17"
        Statement:
          - Effect: Allow
            Action: states:DescribeExecution
            Resource: !Sub arn:${AWS::Partition}:states:${AWS::Region}:${AWS::AccountId}:execution:${AWS::StackName}-week:*

  # ---- When something goes wrong. `masthead doctor` finds the alarms by their prefix, and shows each description.

  DeadLetters:
    Type: AWS::SQS::Queue
    Properties:
      MessageRetentionPeriod: 1209600  # 14 days
      SqsManagedSseEnabled: true

  Alarms:
    Type: AWS::SNS::Topic

  AlarmSubscription:
    Type: AWS::SNS::Subscription
    Condition: HasAlarmEmail
    Properties:
      TopicArn: !Ref Alarms
      Protocol: email
      Endpoint: !Ref AlarmEmail

  RunFailedAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmName: !Sub ${AWS::StackName}.run-failed
      AlarmDescription: A run failed. Its execution in Step Functions gives the cause; `masthead run --stack NAME` resumes it.
      Namespace: AWS/States
      MetricName: ExecutionsFailed
      Dimensions: [{Name: StateMachineArn, Value: !Ref Week}]
      Statistic: Sum
      Period: 300
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      EvaluationPeriods: 1
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alarms]

  IngestCrashedAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmName: !Sub ${AWS::StackName}.ingest-crashed
      AlarmDescription: The morning's ingest failed. `masthead ingest --stack NAME` tries again and shows the cause.
      Namespace: AWS/Lambda
      MetricName: Errors
      Dimensions: [{Name: FunctionName, Value: !Ref IngestFunction}]
      Statistic: Sum
      Period: 300
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      EvaluationPeriods: 1
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alarms]

  SlackCrashedAlarm:
    Type: AWS::CloudWatch::Alarm
    Condition: HasSlack
    Properties:
      AlarmName: !Sub ${AWS::StackName}.slack-crashed
      AlarmDescription: The function that answers Slack crashed, so a mark may be lost. See the stack's log group.
      Namespace: AWS/Lambda
      MetricName: Errors
      Dimensions: [{Name: FunctionName, Value: !Ref SlackFunction}]
      Statistic: Sum
      Period: 300
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      EvaluationPeriods: 1
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alarms]

  SlackWorkerCrashedAlarm:
    Type: AWS::CloudWatch::Alarm
    Condition: HasSlack
    Properties:
      AlarmName: !Sub ${AWS::StackName}.slack-worker-crashed
      AlarmDescription: A pasted link, a revision or an approval crashed. See the stack's log group.
      Namespace: AWS/Lambda
      MetricName: Errors
      Dimensions: [{Name: FunctionName, Value: !Ref SlackWorkerFunction}]
      Statistic: Sum
      Period: 300
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      EvaluationPeriods: 1
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alarms]

  DeadLettersAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmName: !Sub ${AWS::StackName}.dead-letters
      AlarmDescription: Some work was given up. Read the messages in the stack's SQS queue, then purge it.
      Namespace: AWS/SQS
      MetricName: ApproximateNumberOfMessagesVisible
      Dimensions: [{Name: QueueName, Value: !GetAtt DeadLetters.QueueName}]
      Statistic: Maximum
      Period: 300
      ComparisonOperator: GreaterThanThreshold
      Threshold: 0
      EvaluationPeriods: 1
      TreatMissingData: notBreaching
      AlarmActions: [!Ref Alarms]

  NoIngestAlarm:
    Type: AWS::CloudWatch::Alarm
    Properties:
      AlarmName: !Sub ${AWS::StackName}.no-ingest
      AlarmDescription: A day passed without ingest. On a new stack this ends with the first morning; otherwise see the log group and the schedules.
      Namespace: Masthead
      MetricName: MorningKept  # also counted on a day off and a paused day
      Dimensions: [{Name: table, Value: !Ref Table}]
      Statistic: Sum
      Period: 3600
      ComparisonOperator: LessThanThreshold
      Threshold: 1
      EvaluationPeriods: 26  # one day of the year has 25 hours
      TreatMissingData: breaching
      AlarmActions: [!Ref Alarms]

# `--stack` reads each output as the setting of the same name.
Outputs:
  Table:
    Value: !Ref Table
  StateMachine:
    Value: !Ref Week
  Secrets:
    Description: The SSM path of anthropic-api-key and the other secrets.
    Value: !Sub /masthead/${AWS::StackName}
  Timezone:
    Value: !Ref Timezone
  Panel:
    Value: !Ref Panel
  Model:
    Value: !Ref Model
  AnthropicWorkspace:
    Condition: HasClaudeWorkspace
    Value: !Ref ClaudeWorkspace
  AnthropicAwsWorkspace:
    Condition: HasClaudeOnAws
    Value: !Ref ClaudeAwsWorkspace
  Prices:
    Condition: HasPrices
    Value: !Ref Prices
  Memory:
    Value: !Ref Memory
  LogGroup:
    Value: !Ref Logs
  ApiUrl:
    Condition: HasSlack
    Description: Slack's request address is this, followed by /slack.
    Value: !Sub https://${Api}.execute-api.${AWS::Region}.${AWS::URLSuffix}
  DeskUrl:
    Condition: HasDesk
    Description: Sign in with `masthead desk --stack NAME`.
    Value: !Sub https://${DeskApi}.execute-api.${AWS::Region}.${AWS::URLSuffix}
  SlackChannel:
    Condition: HasSlack
    Value: !Ref SlackChannel
  SlackCurators:
    Condition: HasSlack
    Value: !Ref SlackCurators
  SlackDigestSize:
    Condition: HasSlack
    Value: !Ref SlackDigestSize
